# Subjects that are model-labelled as well known. Their answers come from the source packages.
countries: [
  AE, AF, AL, AO, AR, AT, AU, BD, BE, BG, BO, BR, BY, CA, CH, CL, CN, CO, CR, CU, CZ, DE, DK, DO,
  DZ, EC, EE, EG, ES, ET, FI, FR, GB, GH, GR, GT, HN, HR, HT, HU, ID, IE, IL, IN, IQ, IR, IS, IT,
  JM, JO, JP, KE, KH, KP, KR, KW, LA, LB, LK, LR, LT, LV, LY, MA, MG, ML, MM, MN, MX, MY, MZ, NA,
  NG, NI, NL, NO, NP, NZ, OM, PA, PE, PH, PK, PL, PT, PY, QA, RO, RS, RU, RW, SA, SD, SE, SG, SI,
  SK, SN, SO, SV, SY, TD, TH, TN, TR, TZ, UA, UG, US, UY, UZ, VE, VN, YE, ZA, ZM, ZW,
]
cities: [
  Shanghai, Shenzhen, Guangzhou, Wuhan, Nanjing, Chengdu, Osaka, Kyoto, Yokohama, Hiroshima,
  Nagasaki, Sapporo, Mumbai, Chennai, Kolkata, Jaipur, Agra, Pune, Munich, Hamburg, Stuttgart,
  Dresden, Leipzig, Düsseldorf, Marseille, Lyon, Toulouse, Bordeaux, Strasbourg, Cannes, Milan,
  Turin, Genoa, Bologna, Palermo, Pisa, Verona, Bilbao, Málaga, Zaragoza, Pamplona, Toronto,
  Calgary, Winnipeg, Edmonton, Ottawa, Melbourne, Brisbane, Adelaide, Sydney, São Paulo,
  Rio de Janeiro, Recife, Manaus, Tijuana, Cancún, Monterrey, Istanbul, Antalya, Rotterdam, Utrecht,
  Eindhoven, Kraków, Gdańsk, Johannesburg, Cape Town, Durban, Karachi, Lahore, Busan, Incheon,
  Novosibirsk, Vladivostok, Volgograd, Sochi, Zürich, Basel, Lausanne, Salzburg, Innsbruck,
  Gothenburg, Malmö, Bergen, Auckland, Casablanca, Mombasa, Dubai, Jeddah, Mosul, Aleppo, Isfahan,
  Luxor, Medellín, Thessaloniki, Glasgow, Liverpool, Edinburgh, Chicago, Seattle, Houston,
]
us_cities: [
  Los Angeles, San Francisco, San Diego, Oakland, Fresno, Chicago, Houston, Dallas, San Antonio,
  El Paso, Fort Worth, Philadelphia, Pittsburgh, Seattle, Spokane, Tacoma, Detroit, Ann Arbor,
  Las Vegas, Reno, Memphis, Knoxville, Chattanooga, Louisville, Baltimore, Albuquerque, Milwaukee,
  Green Bay, Tucson, Scottsdale, Miami, Orlando, Tampa, Omaha, Tulsa, Minneapolis, Wichita,
  Cleveland, Cincinnati, Toledo, New Orleans, Charlotte, Buffalo, Syracuse, Anchorage, Savannah,
  Boulder, Birmingham, New Haven, Atlantic City, Fargo, St. Louis, Sioux Falls, Eugene,
]
element_symbols: [
  H, He, Li, B, C, N, O, F, Ne, Na, Mg, Al, Si, P, S, Cl, Ar, K, Ca, Ti, Cr, Mn, Fe, Co, Ni, Cu, Zn,
  As, Se, Br, Kr, Ag, Cd, Sn, I, Xe, Ba, W, Pt, Au, Hg, Pb, Rn, Ra, U, Pu, Be, Bi,
]
animals: [
  a sparrow, a robin, an eagle, an owl, a parrot, a pigeon, a penguin, a swan, a duck, a goose,
  a crow, a hawk, a falcon, an ostrich, a flamingo, a pelican, a vulture, a woodpecker, a peacock,
  a heron, a stork, a raven, a finch, a salmon, a trout, a tuna, a shark, a cod, a herring,
  a sardine, a carp, an eel, a mackerel, a haddock, a halibut, a piranha, a barracuda, a minnow,
  an anchovy, a guppy, a sturgeon, a marlin, a flounder, a dog, a cat, a horse, a cow, a lion,
  a tiger, an elephant, a rabbit, a wolf, a fox, a bear, a deer, a goat, a sheep, a pig, a monkey,
  a giraffe, a zebra, a camel, a squirrel, a gorilla, a kangaroo, an otter, a leopard, an ant,
  a bee, a wasp, a beetle, a butterfly, a moth, a mosquito, a grasshopper, a cockroach, a termite,
  a dragonfly, a flea, a hornet, a locust, a cicada, a ladybug, a gnat, a firefly, a bumblebee,
  an aphid, a weevil, a snake, a lizard, a crocodile, an alligator, a turtle, a tortoise, an iguana,
  a cobra, a python, a gecko, a chameleon, a viper, a rattlesnake, an anaconda, a boa,
]
foods: [
  an apple, a banana, an orange, a pear, a peach, a plum, a cherry, a grape, a mango, a pineapple,
  a strawberry, a lemon, an apricot, a raspberry, a papaya, a fig, a carrot, a potato, an onion,
  spinach, broccoli, cabbage, lettuce, celery, a turnip, a radish, cauliflower, asparagus, a leek,
  kale, a parsnip, beef, pork, veal, mutton, bacon, ham, venison, steak, sausage, salami, pastrami,
  pepperoni, cheddar, mozzarella, Brie, Parmesan, Gouda, Camembert, ricotta, Edam, Gorgonzola,
  Stilton, coffee, tea, beer, wine, lemonade, cider, whiskey, vodka, champagne, cola, espresso,
  brandy, gin, rum, spaghetti, macaroni, penne, ravioli, linguine, fettuccine, tortellini, rigatoni,
  vermicelli, tagliatelle,
]
objects: [
  a hammer, a screwdriver, a wrench, a chisel, a saw, a shovel, a drill, a rake, a hoe, a trowel,
  a crowbar, a spade, a pitchfork, a car, a truck, a bicycle, a motorcycle, a van, a taxi,
  a tractor, an ambulance, a jeep, a limousine, a scooter, a wagon, a minivan, a moped, a shirt,
  a jacket, a sweater, a skirt, a coat, a dress, a blouse, a vest, a sock, a scarf, a robe,
  a raincoat, a kimono, a gown, a chair, a table, a sofa, a desk, a bed, a bookcase, a couch,
  a stool, a dresser, an armchair, a bench, a cabinet, a sword, a rifle, a pistol, a spear,
  a dagger, a cannon, a shotgun, a revolver, a musket, a crossbow, a bayonet, a missile, a violin,
  a guitar, a piano, a flute, a trumpet, a cello, a clarinet, a harp, a saxophone, a trombone,
  a banjo, an oboe, a tuba, a hotel, a house, a skyscraper, a cathedral, a mosque, a barn, a temple,
  a cottage, a mansion, a chapel, a synagogue, a bungalow, a palace,
]
materials: [
  iron, copper, gold, silver, zinc, tin, nickel, aluminum, platinum, titanium, cobalt, tungsten,
  chromium, silk, denim, velvet, satin, linen, tweed, corduroy, flannel, chiffon, muslin, cashmere,
  taffeta, oxygen, hydrogen, nitrogen, helium, neon, argon, methane, propane, ozone, xenon,
  butane, krypton, oak, pine, mahogany, teak, maple, cedar, birch, ebony, spruce, beech, balsa, elm,
  granite, marble, limestone, basalt, sandstone, shale, pumice, gneiss, quartzite, obsidian,
]
professionals: [
  Mozart, Beethoven, Johann Sebastian Bach, Chopin, Brahms, Tchaikovsky, Verdi, Vivaldi,
  Franz Schubert, Handel, Haydn, Debussy, Puccini, Stravinsky, Mahler, Liszt, Picasso, Claude Monet,
  Rembrandt, Vincent van Gogh, Renoir, Matisse, Cezanne, Vermeer, Goya, Salvador Dali, Botticelli,
  Caravaggio, Rubens, Degas, Titian, Jackson Pollock, Albert Einstein, Isaac Newton, Niels Bohr,
  Max Planck, Enrico Fermi, Michael Faraday, Richard Feynman, Heisenberg, Ernest Rutherford,
  James Clerk Maxwell, Stephen Hawking, Robert Oppenheimer, Dirac, Plato, Aristotle, Socrates, Kant,
  Hegel, Spinoza, Confucius, David Hume, John Locke, Kierkegaard, Schopenhauer, Wittgenstein,
  Thomas Hobbes, Epicurus, Charles Dickens, Jane Austen, Tolstoy, Dostoevsky, Hemingway, Mark Twain,
  Virginia Woolf, John Steinbeck, Herman Melville, Flaubert, Balzac, Agatha Christie, Marcel Proust,
  Jules Verne, William Faulkner, Christopher Columbus, Magellan, Vasco da Gama, Roald Amundsen,
  James Cook, David Livingstone, Francis Drake, Henry Hudson, Jacques Cartier, John Cabot,
  Amerigo Vespucci, Meriwether Lewis,
]
nationals: [
  Voltaire, Victor Hugo, Louis Pasteur, Descartes, Claude Monet, Debussy, Matisse, Balzac, Flaubert,
  Jules Verne, Sartre, Renoir, Goethe, Beethoven, Kant, Hegel, Johann Sebastian Bach, Brahms,
  Richard Wagner, Max Planck, Bismarck, Gutenberg, Schiller, Dante, Verdi, Galileo, Vivaldi,
  Puccini, Leonardo da Vinci, Botticelli, Caravaggio, Rossini, Fellini, Shakespeare,
  Charles Dickens, Jane Austen, Isaac Newton, Charles Darwin, Chaucer, John Milton, John Keats,
  Wordsworth, Virginia Woolf, Michael Faraday, Tolstoy, Dostoevsky, Chekhov, Pushkin, Tchaikovsky,
  Mendeleev, Turgenev, Ivan Pavlov, Shostakovich, Cervantes, Goya, Velazquez, Salvador Dali,
  Picasso, Gaudi, Rembrandt, Vermeer, Vincent van Gogh, Erasmus, Huygens, Mark Twain, Hemingway,
  Thomas Edison, Walt Whitman, Emily Dickinson, John Steinbeck, Elvis Presley, Henry Ford,
  Walt Disney, Herman Melville, Homer, Sophocles, Euripides, Plato, Herodotus, Archimedes,
  Pythagoras,
]
deities: [
  Zeus, Hera, Athena, Poseidon, Aphrodite, Hermes, Artemis, Ares, Demeter, Hephaestus, Hestia, Odin,
  Thor, Loki, Freya, Frigg, Balder, Heimdall, Tyr, Frey, Njord, Ra, Osiris, Isis, Horus, Anubis,
  Thoth, Ptah, Amun, Sekhmet, Geb, Vishnu, Shiva, Brahma, Krishna, Ganesh, Kali, Lakshmi, Indra,
  Parvati, Durga, Hanuman,
]
