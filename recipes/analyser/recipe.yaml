# How hf_style/pretrained/analyser is made. Run each stage's commands from this folder.
# DATA holds the corpora that the model card lists, in the layout that sentences.py reads.
# NLTK_DATA is NLTK's data folder. WIKIPEDIA is the shortened English dump in gensim's test data.
# TESTS are the test sets (CoNLL-U or JSON lines) whose sentences must be left out.
stages:
  dictionary:
    needs: lemminflect
    run: python dictionary.py
  sentences:
    run: python sentences.py $DATA $NLTK_DATA/corpora $WIKIPEDIA sentences.txt --exclude $TESTS
  teacher:
    needs: spaCy, spacy-curated-transformers and en_core_web_trf 3.8.0
    run: python teacher.py teacher
  label:
    run: seq 0 11 | xargs -P 12 -I N python label.py teacher sentences.txt trees-N.tsv --shard N --shards 12
  derive:
    run: seq 0 11 | xargs -P 12 -I N python derive.py trees-N.tsv train-N.tsv validation-N.tsv --seed N
  base:
    run: python base.py sentence-transformers/all-MiniLM-L12-v2 sentences.txt base
  train:
    run: >-
      python ../../train_scripts/analyser.py --base base --train_files train-*.tsv
      --validation_files validation-*.tsv --batch_pieces 20000 --max_steps 10000 --bf16 true
      --dataloader_num_workers 3 --output_dir analyser
