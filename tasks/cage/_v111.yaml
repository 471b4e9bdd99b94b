include: _cqa.yaml
sources:
  commonsenseqa:
    url: https://s3.amazonaws.com/commensenseqa/{name}
    sha256:
      v1.11/train_rand_split.jsonl: 58ffa3c8472410e24b8c43f423d89c8a003d8284698a6ed7874355dedd09a2fb
      v1.11/dev_rand_split.jsonl: 3210497fdaae614ac085d9eb873dd7f4d49b6f965a93adadc803e1229fd8a02a
    licence: MIT, by its dataset card (Talmor et al. 2019)
  cose:
    url: https://raw.githubusercontent.com/salesforce/cos-e/fd0cafcc3e30fd24e3e1742934e8fcbf677315c9/data/{file}
    sha256:
      v1.11/cose_train_v1.11.jsonl: 001661838a3185ee96b94ea012370f1e815a63f346bab3341ad2778f9e30def1
      v1.11/cose_dev_v1.11.jsonl: 6102766eb61c9f50b36513ca234bf542cf880b170cd84e16374eb22a82f6ba11
    licence: BSD 3-Clause, Salesforce (Rajani et al. 2019)
dataset_kwargs:
  data_files:
    train: commonsenseqa:v1.11/train_rand_split.jsonl
    dev: commonsenseqa:v1.11/dev_rand_split.jsonl
