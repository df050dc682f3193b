import { type ReactNode, useEffect, useState } from "react";
import { messageOf } from "./server.js";
import { keepToken, type SignIn, startSignIn } from "./sign-in.js";

/** What a visitor without a good token sees. Under OAuth it goes straight to the issuer, unless there is a problem to tell. */
export function Gate({ signIn, problem: given }: { signIn: SignIn; problem?: string }): ReactNode {
  const [problem, setProblem] = useState(given);
  const leave = (): void => {
    if (signIn.mode === "oauth")
      startSignIn(signIn).catch((error: unknown) => setProblem(`The issuer could not be reached: ${messageOf(error)}`));
  };
  useEffect(() => void (given ?? leave()), []);
  return (
    <main className="gate">
      <h1>Diagrams</h1>
      {problem && <p role="alert">{problem}</p>}
      {signIn.mode === "oauth" ? (
        <button className="primary" onClick={leave}>
          Sign in
        </button>
      ) : (
        <form
          action={(data) =>
            keepToken(
              String(data.get("token"))
                .replace(/.*#token=/, "")
                .trim(),
            )
          }
        >
          <p>
            {signIn.mode === "dev"
              ? "Enter the value of MCP_DEV_STUB_TOKEN."
              : "Open the address that diagrams serve printed, or paste it here. It is new each time the server starts."}
          </p>
          <input name="token" type="password" aria-label="Token" required autoFocus />
          <button className="primary">Open</button>
        </form>
      )}
    </main>
  );
}
