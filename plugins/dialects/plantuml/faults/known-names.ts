// The colours and themes of the engine that we ship. A test holds both lists against it.
import { closest, distance } from "fastest-levenshtein";

/** Further than this from every known name, a word is no slip of the finger. */
const MAX_SLIPS = 2;

const words = (list: string): readonly string[] => list.trim().split(/\s+/);

/** Those of CSS 3, then ArchiMate's layers and PlantUML's own words. */
export const COLOURS = words(`
  aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood
  cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod darkgray
  darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
  darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue
  firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
  hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
  lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray
  lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
  mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred
  midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
  palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple red
  rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue slategray
  slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow
  yellowgreen
  application business implementation motivation physical strategy technology automatic background transparent`);

export const THEMES = words(`
  _none_ amiga aws-orange black-knight bluegray blueprint carbon-gray cerulean cerulean-outline cloudscape-design
  crt-amber crt-green cyborg cyborg-outline hacker lightgray mars materia materia-outline metal mimeograph minty mono
  plain reddress-darkblue reddress-darkgreen reddress-darkorange reddress-darkred reddress-lightblue
  reddress-lightgreen reddress-lightorange reddress-lightred sandstone silver sketchy sketchy-outline spacelab
  spacelab-white sunlust superhero superhero-outline toy united vibrant`);

/** A question that offers the known name which `written` is a slip for, if there is one. */
export function offer(written: string, known: readonly string[]): string | undefined {
  const word = written.toLowerCase();
  const nearest = closest(word, known);
  return distance(word, nearest) <= MAX_SLIPS ? `Did you mean ${nearest}?` : undefined;
}
