import { Scoring } from "./scoring.js";
import { present } from "./segments.js";

present([Scoring]);
