"""Writes the manual's food examples into the current folder. They are synthetic: no real person is in them."""

from dlwreport.synthetic_foods import synthetic_fieldwork

AMOUNTS = ["amount_g", "energy_kcal", "protein_g", "fat_g", "carbohydrate_g"]

survey = synthetic_fieldwork(people=600, seed=1)
survey.people.to_csv("field_people.csv", index=False, mode="x")

# One interviewer records a quarter too little, and one portion is typed ten times too large.
foods = survey.foods.copy()
foods.loc[foods["interviewer"] == "I07", AMOUNTS] *= 0.75
foods.loc[foods["food"].eq("Rice, boiled").idxmax(), AMOUNTS] *= 10
foods.round(dict.fromkeys(AMOUNTS, 1)).to_csv("field_foods.csv", index=False, mode="x")

# Every third person mentions no snacks, and gives the other portions as smaller than they were.
omits = survey.foods["id"].isin(survey.people["id"][::3])
foods = survey.foods.copy()
foods.loc[omits, AMOUNTS] *= 0.65
foods = foods[~(omits & foods["meal"].str.contains("snack"))]
foods.round(dict.fromkeys(AMOUNTS, 1)).to_csv("omitted_foods.csv", index=False, mode="x")
