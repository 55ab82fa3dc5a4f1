// The few things of the bundled packs that get a look of their own. Any other pack is shown from
// its cards and notes alone.
export const REVIEW = { kind: "base:review", covered: "base:walker.reviews" };

// The cards of this pile stand under the rightmost dogs of the market, which they will take.
export const RIVALS = "base:rivals";

export const ICONS = {
  "base:action:sniff": "sniff",
  "base:action:splash": "splash",
  "base:action:fetch": "fetch",
  "base:action:photo": "photo",
  "base:action:dog_park": "gate",
  "base:action:coffee_shop": "coffee",
  "base:action:pet_shop": "treat",
  "base:action:advertise": "star",
  "base:rule:events": "event",
  "base:rule:competition": "paw",
  "base:rule:surge": "tip",
  "base:rule:wind_down_dogs": "moon",
  "base:rule:wind_down_event": "moon",
  "base:rule:advertising": "star",
};

// Rules with rounds that need no mark on the daylight track.
export const UNMARKED = ["base:rule:restock"];

export const PRICES = { "five_boroughs:item": ({ cost }) => `Costs $${cost} at the end` };
