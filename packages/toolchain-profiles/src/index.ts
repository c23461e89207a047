export { detectProfile } from "./detect-profile.js";
export type { Listing } from "./listing.js";
export type { Profile } from "./profile.js";
export { profiles } from "./registry.js";
