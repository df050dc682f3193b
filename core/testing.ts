// For plugin authors' tests, under any test runner. It is as stable as the main API.

export { type LanguageSamples, verifyLanguage } from "./testing/conformance.js";
export { type ProjectSetup, type TestProject, withProject } from "./testing/project.js";
