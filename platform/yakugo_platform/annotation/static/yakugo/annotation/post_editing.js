import { Grading } from "./grading.js";
import { Mending } from "./mending.js";
import { present } from "./segments.js";

present([Mending, Grading], { isTyped: true });
