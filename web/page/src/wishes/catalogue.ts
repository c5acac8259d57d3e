// What can be chosen in Make and Book, in groups.

import { labelOf } from "../words";

export interface Entry {
  value: string;
  label: string;
  /** More words by which a search finds it. */
  words?: string;
  /** The name of another's thumbnail. */
  like?: string;
}

export interface Group {
  title: string;
  entries: Entry[];
}

const named = (names: readonly string[]): Entry[] => names.map((value) => ({ value, label: labelOf(value) }));
const listed = (entries: Record<string, string>): Entry[] =>
  Object.entries(entries).map(([value, label]) => ({ value, label }));

/** The shapes of each group, by the topic that they are at home in. */
const HOMES: Record<string, Record<string, string>> = {
  Figures: { garden: "heart flower diamond ring disc hexagon cross", space: "star moon" },
  "Pets and farm animals": { home: "cat dog mouse", farm: "rabbit horse duck hen" },
  "Wild animals": {
    jungle: "elephant camel snake frog",
    forest: "fox bear owl bat bird",
    garden: "butterfly snail",
    winter: "penguin",
  },
  "Sea animals": { ocean: "whale dolphin shark fish octopus turtle" },
  Vehicles: { vehicles: "car bus truck train tractor plane helicopter", ocean: "ship sailboat", space: "rocket" },
  Food: { food: "apple pear pineapple carrot ice-cream sweet cheese pizza cookie cake" },
  "Plants and weather": { forest: "tree leaf mushroom", garden: "tulip cactus cloud umbrella" },
  "Feasts and fairy tales": {
    halloween: "pumpkin ghost",
    christmas: "bell stocking",
    winter: "snowman",
    easter: "egg",
    castle: "castle crown key unicorn",
  },
};

const homes = new Map(
  Object.entries(HOMES).flatMap(([group, topics]) =>
    Object.entries(topics).flatMap(([topic, shapes]) =>
      shapes.split(" ").map((shape) => [shape, { group, topic }] as const),
    ),
  ),
);

export const topicOf = (shape: string): string | undefined =>
  homes.get(shape)?.topic ?? (CHOICES.shape.includes(shape) ? "home" : undefined);

export const SHAPES: Group[] = [...Object.keys(HOMES), "Things"].map((title) => ({
  title,
  entries: named(CHOICES.shape.filter((shape) => (homes.get(shape)?.group ?? "Things") === title)).map((entry) => ({
    ...entry,
    words: topicOf(entry.value),
  })),
}));

export const LAYOUTS: Group = {
  title: "Layouts",
  entries: listed({ trail: "Trail", plain: "Rectangle", round: "Round" }),
};

const TOPIC_WORDS: Record<string, string> = {
  ocean: "sea fish beach pirates summer",
  farm: "animals cow tractor",
  jungle: "animals monkey safari zoo",
  garden: "flowers insects bugs spring",
  forest: "animals woods autumn",
  space: "rocket planets stars",
  dinosaurs: "t-rex",
  vehicles: "cars trucks trains",
  castle: "princess dragon knight unicorn fairy tale",
  food: "fruit cooking birthday",
  home: "pets toys cat dog",
  winter: "snow ice",
  christmas: "xmas santa",
};
const TOPIC_GROUPS = {
  Nature: ["ocean", "farm", "jungle", "garden", "forest"],
  "Seasons and feasts": ["winter", "halloween", "christmas", "easter"],
};
const topics = (title: string, names: string[]): Group => ({
  title,
  entries: named(names).map((entry) => ({ ...entry, words: TOPIC_WORDS[entry.value] })),
});

export const TOPICS: Group[] = [
  topics("Nature", TOPIC_GROUPS.Nature),
  topics(
    "Adventure and every day",
    CHOICES.topic.filter((name) => !Object.values(TOPIC_GROUPS).flat().includes(name)),
  ),
  topics("Seasons and feasts", TOPIC_GROUPS["Seasons and feasts"]),
];

export const PUZZLES: Group[] = [
  {
    title: "With a rule",
    entries: listed({
      keys: "Keys and gates",
      collect: "Collect them all",
      arrows: "One way",
      ice: "Ice",
      jump: "Number jumps",
      "no-left-turn": "No left turn",
    }),
  },
  {
    title: "Off the flat page",
    entries: listed({ floors: "Floors", cube: "Cube to fold", cylinder: "Cylinder", torus: "Torus" }),
  },
  { title: "With a surprise", entries: listed({ hidden: "Hidden picture" }) },
];

/** Those with neither `labels` nor `sums` take them from a field. */
export const LESSONS: Record<string, { label: string; labels?: string; sums?: string }> = {
  "to-10": { label: "Counting to 10", labels: "1..10" },
  "to-20": { label: "Counting to 20", labels: "1..20" },
  down: { label: "Counting down from 20", labels: "20..1" },
  twos: { label: "Counting in twos", labels: "2..30:2" },
  fives: { label: "Counting in fives", labels: "5..100:5" },
  capitals: { label: "The alphabet, A to Z", labels: "A..Z" },
  letters: { label: "The alphabet, a to z", labels: "a..z" },
  words: { label: "A word or a sentence" },
  "add-10": { label: "Adding up to 10", sums: "+ to 10" },
  "add-20": { label: "Adding up to 20", sums: "+ to 20" },
  subtract: { label: "Taking away, up to 20", sums: "- to 20" },
  mixed: { label: "Adding and taking away, up to 100", sums: "+ - to 100" },
  times: { label: "A times table" },
  divide: { label: "Dividing" },
  questions: { label: "Your own questions" },
};
