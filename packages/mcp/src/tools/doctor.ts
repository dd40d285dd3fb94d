import { doctorDocuments } from "@phux/protocol/documents/doctor";
import { defineTool } from "../Tool.ts";

export const doctorTools = [
  defineTool({
    name: "doctor",
    description: "Check the installation, and give a remedy for each finding.",
    operations: [],
    output: doctorDocuments.doctor,
    fields: {},
    effect: "reads",
    requirement: "machine",
    invokeTool: (_, { dependencies, socket }) => dependencies.runDoctor(socket),
  }),
];
