import "@xyflow/react/dist/style.css";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/stage.css";
// Each of these adds its views.
import "./diagram-view.js";
import "./boards/views.js";
import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { Gate } from "./gate.js";
import { json, messageOf } from "./server.js";
import { finishSignIn, type SignIn } from "./sign-in.js";

const root = createRoot(document.querySelector("#app") as Element);
const signIn = await json<SignIn>("sign-in");
try {
  const isFresh = signIn.mode === "oauth" && (await finishSignIn(signIn));
  root.render(<App signIn={signIn} isFresh={isFresh} />);
} catch (error) {
  root.render(<Gate signIn={signIn} problem={`Signing in failed: ${messageOf(error)}`} />);
}
