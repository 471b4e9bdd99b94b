sources:
  lama:
    url: https://dl.fbaipublicfiles.com/LAMA/negated_data.tar.gz
    sha256: 1a151058e6608e47983ea4c99c50bb69248c1c0763a04a3793b0a0b657aa0b61
    licence: CC BY-NC 4.0, non-commercial use only (Petroni et al. 2019; Kassner and Schütze 2020)
