// A page of a game's record.
import "./search.js";
import "./viewer.js";
