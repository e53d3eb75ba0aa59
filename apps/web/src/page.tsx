// The interactive page that `battlecalc serve` gives out.

import { httpTransport } from "./api/http";
import { start } from "./start";

start(httpTransport);
