import { serve } from "../thread.js";
import { runJob } from "./jobs.js";

serve(runJob);
