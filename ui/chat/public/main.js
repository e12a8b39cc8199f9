// Copydesk's part of the page. The server draws all HTML; these modules place it and carry clicks back.
import "./controls.js";
import { startFrame } from "./frame.js";
import { element } from "./turn.js";

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `copydesk_zone=${zone}; path=/; max-age=31536000; samesite=strict`;
window.copydeskElement = element;
startFrame();
