#include "import/raster/vertical_units.h"

#include <ogr_srs_api.h>

#include <algorithm>

#include "core/text.h"

namespace sunfield {
namespace {

constexpr double survey_foot_m = 1200.0 / 3937;

struct Unit {
    std::string_view spellings;
    double metres;
};

constexpr auto units = std::to_array<Unit>({{"m metre meter masl mamsl mahd mnap mod gpm", 1},
                                            {"dm decimetre decimeter", 0.1},
                                            {"cm centimetre centimeter", 0.01},
                                            {"mm millimetre millimeter", 0.001},
                                            {"km kilometre kilometer", 1000},
                                            {"ft foot feet", 0.3048},
                                            {"ftus usft usfoot usfeet footus sft", survey_foot_m},
                                            {"in inch inches", 0.0254},
                                            {"yd yard", 0.9144},
                                            {"fathom fath", 1.8288}});

std::optional<double> metres_per_word(std::string_view word) {
    for (const Unit& unit : units) {
        for (const std::string_view spelling : split(unit.spellings, " ")) {
            if (word == spelling || (spelling.size() > 2 && word == std::string(spelling) + 's')) {
                return unit.metres;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> metres_per(std::string_view unit) {
    const std::string name = lower(unit);
    const std::vector<std::string_view> words = split(name, " _-.,()[]'");
    const bool is_survey = std::ranges::count(words, "us") + std::ranges::count(words, "survey") > 0;
    for (const std::string_view word : words) {
        // In "height in feet", "in" is no unit.
        if (const std::optional<double> metres = metres_per_word(word);
            metres && (word != "in" || word == trim(name) || trim(name) == "in.")) {
            return *metres == 0.3048 && is_survey ? survey_foot_m : *metres;
        }
    }
    return std::nullopt;
}

std::optional<VerticalAxis> vertical_axis(CrsHandle crs) {
    if (crs == nullptr || OSRIsVertical(crs) == 0) {
        return std::nullopt;
    }
    OGRAxisOrientation way = OAO_Up;
    OSRGetAxis(crs, "VERT_CS", 0, &way);
    return VerticalAxis{OSRGetTargetLinearUnits(crs, "VERT_CS", nullptr), way == OAO_Down};
}

}  // namespace sunfield
