#include "study/run_study.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/time_zone.h"
#include "study/impact/rule.h"
#include "study/sensors/sensor_materials.h"
#include "study/setup.h"

namespace sunfield {
namespace {

/// Forwards everything to another observer, and keeps the warnings for the report.
class WarningRecorder : public Observer {
public:
    explicit WarningRecorder(Observer& observer) : observer_(observer) {}

    void note(std::string_view text) override { observer_.note(text); }
    void progress(std::string_view task, double fraction) override { observer_.progress(task, fraction); }
    void warning(std::string_view text) override { observer_.warning(warnings.emplace_back(text)); }

    std::vector<std::string> warnings;

private:
    Observer& observer_;
};

bool has_flag_for(const StudyKind& kind, std::string_view setting) {
    return std::ranges::count(kind.flags, setting, &StudyFlag::setting) > 0;
}

void refuse_other_studies_flags(const StudyKind& kind, const StudyRequest& request) {
    for (const StudyKind& other : study_table()) {
        for (const StudyFlag& flag : other.flags) {
            // --rule sets one of two settings, according to whether it names a file.
            const bool is_given = request.sets(flag.setting) ||
                                  (flag.setting == "study.rule" && request.sets("study.rule_file"));
            if (is_given && !has_flag_for(kind, flag.setting)) {
                refuse("{}",
                       trim(fmt::format("the study {} takes no {}. {}", kind.name, flag.flag, kind.advice)));
            }
        }
    }
}

void check_spelling(const StudyKind& kind, const StudyRequest& request) {
    const StudySettings& study = request.settings.study;
    static_cast<void>(parse_moment(request.settings.sun.time, request.settings.sun.zone, {}));
    if (request.sets("study.dates")) {
        // The year may come from the site, which has not been read. Any day is valid in a leap year.
        static_cast<void>(parse_dates(study.dates, 2024, "study.dates"));
    }
    if (has_flag_for(kind, "study.window")) {
        static_cast<void>(parse_window(study.window, "study.window"));
    }
    if (!study.area.empty() && !request.has_role("points")) {
        parse_area(study.area);
    }
    if (!kind.draws_sheets) {
        SensorOptions unused;
        choose_surfaces(study.surfaces, unused);
    }
    if (has_flag_for(kind, "study.rule")) {
        static_cast<void>(chosen_rule(study));
    }
}

}  // namespace

const StudyKind& find_study(std::string_view name) {
    std::vector<std::string> names;
    for (const StudyKind& kind : study_table()) {
        if (kind.name == name) {
            return kind;
        }
        names.push_back(kind.name);
    }
    refuse("the study is {}, but must be one of {}.", in_quotes(name), join(names));
}

void check_request(const StudyKind& kind, const StudyRequest& request) {
    refuse_other_studies_flags(kind, request);
    if (kind.check != nullptr) {
        kind.check(request);
    }
    if (kind.draws_sheets && request.has_role("points")) {
        refuse("the study {} draws sheets, and takes no points. To measure at points, use sun-hours.",
               kind.name);
    }
    const auto changes_land = [](const Input& input) {
        return input.is_of_option && (lower(input.role) == "trees" || lower(input.role) == "cover");
    };
    if (const auto found = std::ranges::find_if(request.inputs, changes_land);
        found != request.inputs.end() &&
        (kind.compares || (kind.takes_rules() && request.settings.study.has_rule()))) {
        refuse(
            "{}: this study compares buildings before and after, so an option cannot add trees or cover. The "
            "studies heat, solar, and sun-hours without a rule can compare those.",
            found->path.string());
    }
    if (const double exaggeration = request.settings.terrain.exaggeration; exaggeration != 1) {
        refuse(
            "terrain.exaggeration is {}, and a study needs the true ground. Add --set "
            "terrain.exaggeration=1.",
            exaggeration);
    }
    check_spelling(kind, request);
}

std::optional<StudyResult> run_study(const StudyKind& kind, const StudyContext& context) {
    WarningRecorder recorder(context.observer);
    try {
        StudyResult result = kind.run({context.loaded, context.settings, recorder, context.shard_stream,
                                       context.shared, context.is_one_of_several, context.points_are_windows,
                                       context.purpose, context.kept, context.district});
        if (context.settings.study.materials && !result.sensors.empty()) {
            add_material_columns(context, result);
        }
        if (result.report.title.empty()) {
            result.report.title = kind.name;
        }
        result.report.warnings = std::move(recorder.warnings);
        check_result(result);
        return result;
    } catch (const RunFinished&) {
        return std::nullopt;
    }
}

}  // namespace sunfield
