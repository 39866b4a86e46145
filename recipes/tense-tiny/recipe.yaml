# How hf_style/pretrained/tense-tiny is made. Run each stage's commands from this folder.
# sentences.txt comes from the `sentences` stage of ../analyser/recipe.yaml.
stages:
  parse:
    run: python parse.py ../analyser/sentences.txt all.tsv && head -n 88000 all.tsv > trees.tsv
  derive:
    run: python ../analyser/derive.py trees.tsv derived.tsv unused.tsv
  syntax:
    run: >-
      python syntax.py derived.tsv syntax.jsonl &&
      python ../../train_scripts/tiny.py --train_files syntax.jsonl --output_dir syntax
      --quantize false --num_train_epochs 1.5 --batch_tokens 800 --learning_rate 5e-3 --min_tag_count 100
  label:
    run: python label.py derived.tsv tags.jsonl
  train:
    run: >-
      python ../../train_scripts/tiny.py --base syntax --train_files tags.jsonl --output_dir tense-tiny
      --num_train_epochs 2.5 --batch_tokens 600 --learning_rate 3e-3
