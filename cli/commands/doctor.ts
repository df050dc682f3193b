import type { AddCommand } from "../session.js";

export const addDoctorCommand: AddCommand = () => undefined;
