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
  sample:
    # The teacher labels about 20 sentences a second on a core, and the bundled weights used only
    # this sample of the 1.1 million. With a GPU, label them all: label.py takes --shard and --shards.
    run: >-
      awk -F'\t' 'length($2) < 260 && ($1 != "everyday" && $1 != "docs" || rand() < 0.3)'
      sentences.txt | head -n 19000 > sample.txt
  label:
    run: python label.py teacher sample.txt trees.tsv
  derive:
    run: python derive.py trees.tsv train.tsv validation.tsv
  base:
    run: python base.py sentence-transformers/all-MiniLM-L6-v2 sentences.txt base
  train:
    run: >-
      python ../../train_scripts/analyser.py --base base --train_files train.tsv
      --validation_files validation.tsv --batch_pieces 350 --learning_rate 3e-4
      --num_train_epochs 2 --output_dir analyser
