# Model-labelled: categories whose members exclude each other. Members are taken in threes.

without_article:
  color: [red, blue, green, yellow, purple, orange, pink, brown, gray]
  day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday]
  month: [
    January, February, March, April, May, June, July, August, September, October, November,
    December,
  ]
  season: [spring, summer, winter]
  number: [two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, twenty]
  direction: [north, south, east]
  metal: [gold, silver, iron, copper, tin, zinc]
  material: [wood, glass, plastic, leather, rubber, stone]
  fabric: [silk, cotton, wool]
  drink: [coffee, tea, milk, beer, wine, juice]
  meat: [beef, pork, chicken]
  crop: [rice, wheat, barley]
  meal: [breakfast, lunch, dinner]
  sport: [tennis, golf, baseball, hockey, soccer, basketball, cricket, boxing, swimming]
  game: [chess, poker, bingo]
  language: [English, French, German, Spanish, Italian, Russian, Chinese, Japanese, Arabic]
  subject: [history, chemistry, music]
  planet: [Mars, Venus, Jupiter, Saturn, Mercury, Neptune]
  continent: [Africa, Asia, Europe]
  country: [Canada, Mexico, Brazil, India, Egypt, Japan, Spain, Italy, Australia]
  city: [London, Paris, Rome, Tokyo, Berlin, Moscow, Chicago, Sydney, Madrid]
  gas: [oxygen, hydrogen, helium]

# All begin with a consonant, so that "a" before the blank gives nothing away.
with_article:
  animal: [
    dog, cat, horse, cow, pig, sheep, lion, tiger, bear, rabbit, mouse, monkey, fox, deer, camel,
  ]
  bird: [duck, crow, parrot, swan, penguin, pigeon]
  insect: [bee, butterfly, mosquito]
  fish: [salmon, shark, tuna]
  fruit: [banana, peach, lemon, cherry, grape, pear]
  vegetable: [carrot, potato, cabbage]
  flower: [rose, tulip, daisy]
  tree: [pine, maple, palm]
  vehicle: [car, bus, train, boat, plane, bicycle]
  tool: [hammer, saw, shovel, drill, wrench, rake]
  utensil: [fork, spoon, knife]
  instrument: [piano, guitar, violin, flute, trumpet, drum]
  weapon: [sword, gun, bomb]
  garment: [shirt, skirt, hat, sock, glove, scarf]
  building: [church, hospital, factory, hotel, prison, barn]
  room: [kitchen, bedroom, bathroom]
  shape: [circle, square, triangle]
  container: [bottle, box, bag]
  body part: [hand, foot, nose, knee, neck, shoulder]
  organ: [heart, lung, kidney]
  piece of furniture: [chair, table, bed]
  device: [printer, toaster, fan]
  coin: [penny, dime, quarter]
  document: [passport, receipt, menu]
  chess piece: [king, queen, pawn]
