// Draws report.html from the JSON inside it. A decoder's text enters the page only as text nodes.
//
// src/report/page.c joins this module and all that it imports into one script. So an import is
// `import { names } from "file";`, and no two modules may declare the same name.

import { drawCoverage } from "./page/coverage.js";
import { drawFilters } from "./page/filters.js";
import { drawGuide } from "./page/guide.js";
import { drawHeader } from "./page/header.js";
import { listenToKeys } from "./page/keys.js";
import { drawList } from "./page/list.js";
import { drawOverview } from "./page/overview.js";
import { drawPlots } from "./page/plots.js";
import { followTheme } from "./page/theme.js";
import { followAddress } from "./page/view.js";

followTheme();
drawHeader();
drawOverview();
drawPlots();
drawFilters();
drawCoverage();
drawList();
drawGuide();
listenToKeys();
followAddress();
