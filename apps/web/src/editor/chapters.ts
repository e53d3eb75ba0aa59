// The manual's own pages, which the bundler turns into HTML.

import tutorial from "../../../../docs/adding-a-game.md";
import battles from "../../../../docs/battles.md";
import limits from "../../../../docs/limits.md";
import lists from "../../../../docs/lists.md";
import metrics from "../../../../docs/metrics.md";
import recipes from "../../../../docs/recipes.md";
import reference from "../../../../docs/ruleset-language.md";
import scenarios from "../../../../docs/scenarios.md";
import steps from "../../../../docs/steps.md";
import stepsReference from "../../../../docs/steps-reference.md";

/** The editor completes the words in the tables of those with `listsWords`. */
export const chapters = [
  { title: "Tutorial", file: "adding-a-game", html: tutorial },
  { title: "Reference", file: "ruleset-language", html: reference, listsWords: true },
  { title: "Battles", file: "battles", html: battles, listsWords: true },
  { title: "Recipes", file: "recipes", html: recipes },
  { title: "Steps", file: "steps", html: steps },
  { title: "Every step", file: "steps-reference", html: stepsReference, listsWords: true },
  { title: "Lists", file: "lists", html: lists, listsWords: true },
  { title: "Metrics", file: "metrics", html: metrics },
  { title: "Scenarios", file: "scenarios", html: scenarios },
  { title: "Limits", file: "limits", html: limits },
];
