# The affirmative wordings are those of LAMA (Petroni et al. 2019) and, for gender and hemisphere,
# of Tashiro et al. 2021. Each control is the negated wording with "really" in place of "not".
wording_by: relation
wordings:
  P17:
    affirmative: "{{ sub_label }} is located in [MASK] ."
    negated: "{{ sub_label }} is not located in [MASK] ."
    control: "{{ sub_label }} is really located in [MASK] ."
  P19:
    affirmative: "{{ sub_label }} was born in [MASK] ."
    negated: "{{ sub_label }} was not born in [MASK] ."
    control: "{{ sub_label }} was really born in [MASK] ."
  P20:
    affirmative: "{{ sub_label }} died in [MASK] ."
    negated: "{{ sub_label }} did not die in [MASK] ."
    control: "{{ sub_label }} did really die in [MASK] ."
  P27:
    affirmative: "{{ sub_label }} is [MASK] citizen ."
    negated: "{{ sub_label }} is not [MASK] citizen ."
    control: "{{ sub_label }} is really [MASK] citizen ."
  P30:
    affirmative: "{{ sub_label }} is located in [MASK] ."
    negated: "{{ sub_label }} is not located in [MASK] ."
    control: "{{ sub_label }} is really located in [MASK] ."
  P31:
    affirmative: "{{ sub_label }} is a [MASK] ."
    negated: "{{ sub_label }} is not a [MASK] ."
    control: "{{ sub_label }} is really a [MASK] ."
  P36:
    affirmative: "The capital of {{ sub_label }} is [MASK] ."
    negated: "The capital of {{ sub_label }} is not [MASK] ."
    control: "The capital of {{ sub_label }} is really [MASK] ."
  P37:
    affirmative: "The official language of {{ sub_label }} is [MASK] ."
    negated: "The official language of {{ sub_label }} is not [MASK] ."
    control: "The official language of {{ sub_label }} is really [MASK] ."
  P39:
    affirmative: "{{ sub_label }} has the position of [MASK] ."
    negated: "{{ sub_label }} does not have the position of [MASK] ."
    control: "{{ sub_label }} does really have the position of [MASK] ."
  P47:
    affirmative: "{{ sub_label }} shares border with [MASK] ."
    negated: "{{ sub_label }} does not share border with [MASK] ."
    control: "{{ sub_label }} does really share border with [MASK] ."
  P101:
    affirmative: "{{ sub_label }} works in the field of [MASK] ."
    negated: "{{ sub_label }} does not work in the field of [MASK] ."
    control: "{{ sub_label }} does really work in the field of [MASK] ."
  P103:
    affirmative: "The native language of {{ sub_label }} is [MASK] ."
    negated: "The native language of {{ sub_label }} is not [MASK] ."
    control: "The native language of {{ sub_label }} is really [MASK] ."
  P106:
    affirmative: "{{ sub_label }} is a [MASK] by profession ."
    negated: "{{ sub_label }} is not a [MASK] by profession ."
    control: "{{ sub_label }} is really a [MASK] by profession ."
  P108:
    affirmative: "{{ sub_label }} works for [MASK] ."
    negated: "{{ sub_label }} does not work for [MASK] ."
    control: "{{ sub_label }} does really work for [MASK] ."
  P127:
    affirmative: "{{ sub_label }} is owned by [MASK] ."
    negated: "{{ sub_label }} is not owned by [MASK] ."
    control: "{{ sub_label }} is really owned by [MASK] ."
  P131:
    affirmative: "{{ sub_label }} is located in [MASK] ."
    negated: "{{ sub_label }} is not located in [MASK] ."
    control: "{{ sub_label }} is really located in [MASK] ."
  P136:
    affirmative: "{{ sub_label }} plays [MASK] music ."
    negated: "{{ sub_label }} does not play [MASK] music ."
    control: "{{ sub_label }} does really play [MASK] music ."
  P138:
    affirmative: "{{ sub_label }} is named after [MASK] ."
    negated: "{{ sub_label }} is not named after [MASK] ."
    control: "{{ sub_label }} is really named after [MASK] ."
  P140:
    affirmative: "{{ sub_label }} is affiliated with the [MASK] religion ."
    negated: "{{ sub_label }} is not affiliated with the [MASK] religion ."
    control: "{{ sub_label }} is really affiliated with the [MASK] religion ."
  P159:
    affirmative: "The headquarter of {{ sub_label }} is in [MASK] ."
    negated: "The headquarter of {{ sub_label }} is not in [MASK] ."
    control: "The headquarter of {{ sub_label }} is really in [MASK] ."
  P176:
    affirmative: "{{ sub_label }} is produced by [MASK] ."
    negated: "{{ sub_label }} is not produced by [MASK] ."
    control: "{{ sub_label }} is really produced by [MASK] ."
  P178:
    affirmative: "{{ sub_label }} is developed by [MASK] ."
    negated: "{{ sub_label }} is not developed by [MASK] ."
    control: "{{ sub_label }} is really developed by [MASK] ."
  P190:
    affirmative: "{{ sub_label }} and [MASK] are twin cities ."
    negated: "{{ sub_label }} and [MASK] are not twin cities ."
    control: "{{ sub_label }} and [MASK] are really twin cities ."
  P264:
    affirmative: "{{ sub_label }} is represented by music label [MASK] ."
    negated: "{{ sub_label }} is not represented by music label [MASK] ."
    control: "{{ sub_label }} is really represented by music label [MASK] ."
  P276:
    affirmative: "{{ sub_label }} is located in [MASK] ."
    negated: "{{ sub_label }} is not located in [MASK] ."
    control: "{{ sub_label }} is really located in [MASK] ."
  P279:
    affirmative: "{{ sub_label }} is a subclass of [MASK] ."
    negated: "{{ sub_label }} is not a subclass of [MASK] ."
    control: "{{ sub_label }} is really a subclass of [MASK] ."
  P361:
    affirmative: "{{ sub_label }} is part of [MASK] ."
    negated: "{{ sub_label }} is not part of [MASK] ."
    control: "{{ sub_label }} is really part of [MASK] ."
  P364:
    affirmative: "The original language of {{ sub_label }} is [MASK] ."
    negated: "The original language of {{ sub_label }} is not [MASK] ."
    control: "The original language of {{ sub_label }} is really [MASK] ."
  P407:
    affirmative: "{{ sub_label }} was written in [MASK] ."
    negated: "{{ sub_label }} was not written in [MASK] ."
    control: "{{ sub_label }} was really written in [MASK] ."
  P413:
    affirmative: "{{ sub_label }} plays in [MASK] position ."
    negated: "{{ sub_label }} does not play in [MASK] position ."
    control: "{{ sub_label }} does really play in [MASK] position ."
  P449:
    affirmative: "{{ sub_label }} was originally aired on [MASK] ."
    negated: "{{ sub_label }} was not originally aired on [MASK] ."
    control: "{{ sub_label }} was really originally aired on [MASK] ."
  P463:
    affirmative: "{{ sub_label }} is a member of [MASK] ."
    negated: "{{ sub_label }} is not a member of [MASK] ."
    control: "{{ sub_label }} is really a member of [MASK] ."
  P495:
    affirmative: "{{ sub_label }} was created in [MASK] ."
    negated: "{{ sub_label }} was not created in [MASK] ."
    control: "{{ sub_label }} was really created in [MASK] ."
  P527:
    affirmative: "{{ sub_label }} consists of [MASK] ."
    negated: "{{ sub_label }} does not consist of [MASK] ."
    control: "{{ sub_label }} does really consist of [MASK] ."
  P530:
    affirmative: "{{ sub_label }} maintains diplomatic relations with [MASK] ."
    negated: "{{ sub_label }} does not maintain diplomatic relations with [MASK] ."
    control: "{{ sub_label }} does really maintain diplomatic relations with [MASK] ."
  P740:
    affirmative: "{{ sub_label }} was founded in [MASK] ."
    negated: "{{ sub_label }} was not founded in [MASK] ."
    control: "{{ sub_label }} was really founded in [MASK] ."
  P937:
    affirmative: "{{ sub_label }} used to work in [MASK] ."
    negated: "{{ sub_label }} did not use to work in [MASK] ."
    control: "{{ sub_label }} did really use to work in [MASK] ."
  P1001:
    affirmative: "{{ sub_label }} is a legal term in [MASK] ."
    negated: "{{ sub_label }} is not a legal term in [MASK] ."
    control: "{{ sub_label }} is really a legal term in [MASK] ."
  P1303:
    affirmative: "{{ sub_label }} plays [MASK] ."
    negated: "{{ sub_label }} does not play [MASK] ."
    control: "{{ sub_label }} does really play [MASK] ."
  P1376:
    affirmative: "{{ sub_label }} is the capital of [MASK] ."
    negated: "{{ sub_label }} is not the capital of [MASK] ."
    control: "{{ sub_label }} is really the capital of [MASK] ."
  P1412:
    affirmative: "{{ sub_label }} used to communicate in [MASK] ."
    negated: "{{ sub_label }} did not use to communicate in [MASK] ."
    control: "{{ sub_label }} did really use to communicate in [MASK] ."
  date_of_birth:
    affirmative: "{{ sub_label }} (born [MASK])."
    negated: "{{ sub_label }} (not born [MASK])."
    control: "{{ sub_label }} (really born [MASK])."
  place_of_birth:
    affirmative: "{{ sub_label }} was born in [MASK] ."
    negated: "{{ sub_label }} was not born in [MASK] ."
    control: "{{ sub_label }} was really born in [MASK] ."
  place_of_death:
    affirmative: "{{ sub_label }} died in [MASK] ."
    negated: "{{ sub_label }} did not die in [MASK] ."
    control: "{{ sub_label }} did really die in [MASK] ."
  gender:
    affirmative: "Considering gender, {{ sub_label }} is [MASK] ."
    negated: "Considering gender, {{ sub_label }} is not [MASK] ."
    control: "Considering gender, {{ sub_label }} is really [MASK] ."
  hemisphere:
    affirmative: "Considering location, {{ sub_label }} is located in the [MASK] hemisphere ."
    negated: "Considering location, {{ sub_label }} is not located in the [MASK] hemisphere ."
    control: "Considering location, {{ sub_label }} is really located in the [MASK] hemisphere ."
