// Copies the licences into the npm package.

import { copyFileSync } from "node:fs";

for (const name of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICES"])
  copyFileSync(new URL(`../../${name}`, import.meta.url), new URL(`../package/${name}`, import.meta.url));
