// Boards with known optima.
export const triangleIn3 = "1/2 0/2 1 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5";
export const triangleIn20 = "1/22/140/3233/44445/555535";
/** A timeout of 1 ms never decides it. */
export const triangleIn75 = "5/55/354/0344/23242/513415";
export const triangleUnsolvable = "1/2 0/2 1 2/3 3 3 5/4 4 4 4 4/3 5 5 5 5 5";
export const triangleGoal = "0/1 1/2 2 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5";

export const cardsIn1 = "2C AC/2D AD/2H AH/AS 2S";
export const cardsIn33 =
  "26 31 13 44 21 24 42/17 45 23 25 41 36 11/46 34 14 12 37 32 47/16 43 27 35 22 33 15";
export const cardsIn109 =
  "9C 3D 8S 8C AH 2H 5S 3C 4C 5D 7C JD 5H/4D 2S QH QS 7D 2D 3H 9H TC KC QD AS KH/" +
  "TS 8H JS 4S 7S 6C 7H AC JH JC 9D 4H KD/5C 3S TD KS 2C 6S 9S 6D 8D AD TH QC 6H";

export const montanaIn32 =
  "- 6C 2D 5H 7H 7C 7S/2S - 5D 3D 4S 4D 3H/6H 5S 6S 2C 4C - 7D/3C 4H 6D 2H 5C 3S -";
/** It has two gaps and one two in column 0. */
export const montanaIn7 = "2S 2C 3H/- - -/3C 3S 2H/- 2D 3D";
/** At most 13 of its cards can be placed. */
export const montanaUnsolvable =
  "2C 3C 6D 7D 4D 5D 3D/2H 3H 4H - 5C 6C 7C/2S 3S 4S 5H 5S 6S 7S/2D 6H 7H - - - 4C";
export const montanaUnsolvableFullDeck =
  "5D 6C 7H 2H 9S QC 5S 6H 3C 3S 6S 7S 2C/8D TS JC 5H QD TH 4H TD QH JH 8H JS 7D/" +
  "4D 9D 2S KH - - - KC 2D 4C - 8S KD/3H 8C JD KS 4S 6D 9C 9H QS 3D 7C TC 5C";
export const montanaFullDeck =
  "3S 4S 5H QH 8H 9S 6C 7S KC JD 6S 9C KD/JS 7C TC 2C 3D QC 5D 8S 9D 2D 5C TD JH/" +
  "3H 8C JC 3C KH QS 4C 2S 6D 7H TS KS -/- - 5S TH 6H - 8D 9H QD 7D 4D 2H 4H";
