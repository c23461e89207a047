export { type Checkup, doctor, type DoctorOptions } from "./doctor/doctor.js";
export { init, type Initialised, type InitOptions } from "./init/init.js";
export { trust, type TrustOptions } from "./trust/trust.js";
