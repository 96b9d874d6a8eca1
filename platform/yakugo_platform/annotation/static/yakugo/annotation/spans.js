import { Marking } from "./marking.js";
import { Scoring } from "./scoring.js";
import { $, present } from "./segments.js";

present(Marking, ...($("item").content.querySelector(".slider") ? [Scoring] : []));
