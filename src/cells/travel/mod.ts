export { prepareTravel, shareTravel, type TravelPlan, travelShape } from "./options.ts";
export { planTravel } from "./plan.ts";
export { cellMapReport } from "./report.ts";
export { savedCellMap } from "./saved.ts";
