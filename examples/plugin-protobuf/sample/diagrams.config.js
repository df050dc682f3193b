import { defineConfig } from "diagrams-keeper";

export default defineConfig({ plugins: ["../index.js"] });
