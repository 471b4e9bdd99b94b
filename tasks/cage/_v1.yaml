include: _cqa.yaml
sources:
  commonsenseqa:
    url: https://raw.githubusercontent.com/salesforce/cos-e/fd0cafcc3e30fd24e3e1742934e8fcbf677315c9/data/{file}
    sha256:
      v1.0/train_rand_split.jsonl: 1989ce97e24d8572113d6a18f44e0f11ee9d206fb9bf9a1133937645583e697e
      v1.0/dev_rand_split.jsonl: 790dd2a8492e7f3b51ded04116de603115b7acaded32ea84f6a7101f9d571ac1
    licence: MIT, by its dataset card (Talmor et al. 2019)
  cose:
    url: https://raw.githubusercontent.com/salesforce/cos-e/fd0cafcc3e30fd24e3e1742934e8fcbf677315c9/data/{file}
    sha256:
      v1.0/cose_train_v1.0.jsonl: bd4399c3942d786947365a67ca995d00e0b2ac2f226d12bc9342f046e82060e5
      v1.0/cose_dev_v1.0.jsonl: b3377cf9125093c8d6d1cb3296a3ad8174f730a97236f3e177a93fe9e5a3ae37
    licence: BSD 3-Clause, Salesforce (Rajani et al. 2019)
dataset_kwargs:
  data_files:
    train: commonsenseqa:v1.0/train_rand_split.jsonl
    dev: commonsenseqa:v1.0/dev_rand_split.jsonl
