import fc from "fast-check";
import { fold, wordsOf } from "../index.js";

test("a plain name is folded and split as it is beside an accented one", () => {
  const name = fc.string({ unit: fc.constantFrom(..."abXY01_$ .\\-") });
  const property = fc.property(name, (plain) => {
    expect(fold(`${plain} É`)).toBe(`${fold(plain)}é`);
    expect(wordsOf(`${plain} É`)).toEqual([...wordsOf(plain), "é"]);
  });
  fc.assert(property, { seed: 21, numRuns: 300 });
});
