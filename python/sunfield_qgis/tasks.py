"""What each algorithm offers: which inputs, and which rows of the program's table of settings."""

from dataclasses import dataclass

SITE = "buildings terrain trees cover"
MEASURED = f"{SITE} proposal options points area spaces boundary"
TIME = "sun.time sun.zone"
SHADE = "study.step study.height study.min_ study.trees study.leaf_ study.bare_ study.show"


@dataclass(frozen=True)
class Task:
    """One algorithm. The lists are words with spaces between."""

    name: str
    title: str
    summary: str
    inputs: str
    settings: str
    # These are the starts of the names of the settings under "Advanced Parameters".
    advanced: str


PICTURE = Task(
    "picture",
    "Picture or film",
    "Draws the site in 3D under the true sun. A .tif with the framing 'top' is a map, and is added to the project.",
    f"{SITE} photo proposal",
    f"{TIME} camera.framing look quality picture.size caption.title style.color_by",
    "pass camera. film. decoration. clouds.coverage",
)
PAGE = Task(
    "page",
    "3D web page",
    "Writes one web page in which anyone can walk around the site and move the sun. It needs no server.",
    f"{SITE} photo proposal options",
    f"{TIME} look caption.title style.color_by",
    "export.attributes viewer. decoration.",
)
GROWTH = Task(
    "grow",
    "Growth scenario",
    "Invents the streets and houses for a demand. The result is a scenario, not a forecast.",
    f"{SITE} boundary protected zones roads",
    "growth.from growth.to growth.land growth.floor_area growth.sprawl import.year_field",
    "growth.",
)
STUDIES = [
    Task(
        "shadows",
        "Shadow diagrams",
        "Outlines the shadows at chosen times, with the new shadow of a proposal, and draws sheets to scale.",
        f"{SITE} proposal options area boundary",
        "study.dates sheet.hours sun.zone",
        "sheet. report.",
    ),
    Task(
        "sun-hours",
        "Hours of sun",
        "Measures the hours of sun on the ground, roofs and facades, and can judge them by a rule.",
        MEASURED,
        "study.dates study.window sun.zone study.grid study.surfaces study.rule",
        f"{SHADE} study.every study.sky study.rule_file windows. report.",
    ),
    Task(
        "impact",
        "Impact of a proposal",
        "Measures the sunlight that a proposal takes from its neighbours and from open spaces.",
        MEASURED,
        "study.dates study.window sun.zone study.grid study.surfaces study.rule",
        f"{SHADE} study.every study.rule_file proposal.clears windows. report.",
    ),
    Task(
        "solar",
        "Solar potential",
        "Measures a year's irradiation, and the yield of panels on each roof. It needs a weather file.",
        f"{MEASURED} weather",
        "study.grid study.surfaces",
        "solar. study.albedo study.trees study.show report.",
    ),
    Task(
        "wind",
        "Wind",
        "Solves the wind between the buildings: for comfort and safety with a weather file, or for chosen directions.",
        f"{MEASURED} weather",
        "airflow.from airflow.directions airflow.rule study.grid",
        "airflow. study.show report.",
    ),
    Task(
        "heat",
        "Heat",
        "Follows the heat of surfaces and the air through a day, and the stress that people feel. It needs weather.",
        f"{MEASURED} weather",
        "study.dates study.grid heat.ground heat.swap",
        "heat. study.window study.show report.",
    ),
]
