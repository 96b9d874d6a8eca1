import { Marking } from "./marking.js";
import { Scoring } from "./scoring.js";
import { $, present } from "./segments.js";

present($("item").content.querySelector(".slider") ? [Marking, Scoring] : [Marking]);
