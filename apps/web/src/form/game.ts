import { createContext } from "preact";

import type { Game } from "../api/types";

/** The game whose kinds of record and statuses the fields below may name. */
export const GameOfForm = createContext<Game | undefined>(undefined);
