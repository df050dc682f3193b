import { optimiseLater } from "../loader.js";
import { serve } from "../thread.js";
import { type Job, runJob } from "./jobs.js";

serve((job: Job) => {
  // Its many batches are one parse, which is no work that comes again.
  if (job.kind === "extract") optimiseLater();
  return runJob(job);
});
