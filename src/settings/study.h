#pragma once

#include <optional>
#include <string>

#include "settings/landscape.h"

// The settings of studies, with their defaults. Their rows are in study_table.cpp.

namespace sunfield {

enum class TableChoice {
    automatic,
    sensors,
    buildings,
    spaces,
    windows,
    rooms,
    dwellings,
    roofs,
    verdicts,
    directions,
    readings,
    hours,
    materials
};

struct StudySettings {
    std::string dates;
    std::optional<int> every;
    std::string window;
    std::optional<double> step_min;
    double min_altitude_deg = 0;
    double min_spell_min = 0;
    std::optional<double> grid_m;
    std::string surfaces = "auto";
    std::string area;
    std::optional<bool> districts;
    double height_m = 0.05;
    bool sky = false;
    bool materials = false;
    bool trees = true;
    double leaf_transmittance = 0.2;
    double bare_transmittance = 0.7;
    std::string leaf_off = "auto";
    double albedo = 0.2;
    Interval guess_range{0.5, 2};
    std::string rule;
    FileName rule_file;
    std::string show;
    bool keeps_view = false;
    std::string kind;
    TableChoice table = TableChoice::automatic;

    [[nodiscard]] bool has_rule() const { return !rule.empty() || !rule_file.path.empty(); }
};

struct ProposalSettings {
    bool clears_boundary = false;
    Srgb color{0x4f9cf0};
    bool marked = true;
    std::string option;
    std::string swap;
};

struct WindowSettings {
    bool assume = true;
    double bay_m = 3;
    double dwelling_width_m = 12;
};

struct ReportSettings {
    std::string project;
    std::string number;
    std::string revision;
    std::string author;
    std::string date;
    FileName logo;
};

enum class PanelMount { automatic, open, close };

struct SolarSettings {
    std::optional<double> shift_min = 0;
    double tilt_deg = 0;
    std::optional<double> azimuth_deg;
    std::optional<double> row_cover;
    double threshold_kwh_m2 = 800;
    double usable_share = 0.7;
    double efficiency = 0.2;
    double losses = 0.1408;
    PanelMount mount = PanelMount::automatic;
};

enum class FoliageState { seasonal, leaf, bare };
enum class StreakStyle { particles, lines, none };

struct AirflowSettings {
    std::string from;
    int directions = 16;
    std::string rule = "lawson-2001";
    double speed_m_s = 5;
    std::string roughness = "auto";
    double station_roughness_m = 0.03;
    FileName inflow;
    std::optional<double> cell_m;
    FoliageState foliage = FoliageState::seasonal;
    double leaf_drag = 0.3;
    double bare_drag = 0.06;
    double tolerance = 0.002;
    int iterations = 600;
    StreakStyle streaks = StreakStyle::particles;
    double pace = 4;
};

enum class StationSetting { automatic, rural, urban };

struct HeatSettings {
    std::string ground = "stone-paving";
    FileName materials;
    std::string swap;
    StationSetting station = StationSetting::automatic;
    bool airflow = false;
    int warm_up_days = 3;
    double wind_m_s = 2;
    double wind_share = 0.5;
    double height_m = 1.1;
    double bearable_c = 32;
    double leaf_transmittance = 0.03;
};

enum class Paper { a4, a3, a2, a1, a0, letter, tabloid };

struct SheetSettings {
    std::string hours = "9,12,15";
    Paper paper = Paper::a3;
    std::optional<int> scale;
    bool existing = false;
    int dpi = 200;
};

}  // namespace sunfield
