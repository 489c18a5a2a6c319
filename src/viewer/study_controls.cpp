#include "viewer/study_controls.h"

#include <algorithm>

#include "core/fail.h"

namespace sunfield {

namespace {

using Kind = Control::Kind;

std::vector<std::string> rules_of(const SceneBundle& bundle) {
    std::vector<std::string> rules;
    for (const BundledRun& run : bundle.runs) {
        if (std::ranges::count(rules, run.rule) == 0) {
            rules.push_back(run.rule);
        }
    }
    return rules;
}

std::string one_of(const std::vector<std::string>& names, const char* what, const std::string& value) {
    if (std::ranges::count(names, value) == 0) {
        refuse("there is no {} {} here.", what, in_quotes(value));
    }
    return value;
}

/// Finds a column by its name, as a link has it, or by its title, as the control does.
std::string column_named(const ViewerState& viewer_state, const std::string& value) {
    const BundledRun* shown = viewer_state.chosen().run;
    for (const bool is_shown : {true, false}) {
        for (const BundledRun& run : viewer_state.bundle().runs) {
            const auto found = std::ranges::find_if(run.columns, [&](const BundledColumn& column) {
                return column.name == value || column.listed_title() == value;
            });
            if ((&run == shown) == is_shown && found != run.columns.end()) {
                return found->name;
            }
        }
    }
    refuse("there is no result {} here.", in_quotes(value));
}

}  // namespace

std::vector<ControlGroup> study_controls(const ViewerState& viewer_state) {
    const SceneBundle& bundle = viewer_state.bundle();
    const ChosenResult& chosen = viewer_state.chosen();
    ControlGroup options{"Options", {}};
    if (!bundle.options.empty()) {
        options.controls.push_back({Kind::choice, "option", "Option",
                                    "Switches between the existing site and what is proposed (O)",
                                    chosen.site->option, bundle.options});
    }
    ControlGroup study{"Study", {}};
    if (chosen.run == nullptr) {
        return {options, study};
    }
    if (const std::vector<std::string> rules = rules_of(bundle); rules.size() > 1) {
        study.controls.push_back({Kind::choice, "rule", "Rule", "Chooses the rule whose results are shown",
                                  chosen.run->rule, rules});
    }
    if (chosen.columns.size() > 1) {
        Control columns{Kind::stepper, "column", "Result",
                        "Chooses what the colours stand for (J and K step)", chosen.column->listed_title()};
        for (const BundledColumn* column : chosen.columns) {
            columns.choices.push_back(column->listed_title());
        }
        study.controls.push_back(columns);
    }
    study.controls.push_back({Kind::toggle, "colours", "Colours", "Shows the study's colours on the site (C)",
                              to_toml(viewer_state.choice().has_colours)});
    study.controls.push_back({Kind::toggle, "shadows.enabled", "Shadows",
                              "Draws the shadows at the date and time on the sliders",
                              to_toml(viewer_state.settings().shadows.enabled)});
    return {options, study};
}

bool operate_study(ViewerState& viewer_state, const std::string& id, const std::string& value) {
    StudyChoice choice = viewer_state.choice();
    if (id == "option" || id == "compared") {
        (id == "option" ? choice.option : choice.compared_option) =
            one_of(viewer_state.bundle().options, "option", value);
    } else if (id == "rule") {
        choice.rule = one_of(rules_of(viewer_state.bundle()), "rule", value);
    } else if (id == "column") {
        choice.column = column_named(viewer_state, value);
        choice.has_colours = true;
    } else if (id == "colours") {
        choice.has_colours = one_of({"true", "false"}, "choice", value) == "true";
    } else {
        return false;
    }
    viewer_state.choose(choice);
    return true;
}

Assignments study_bookmark(const ViewerState& viewer_state) {
    const StudyChoice& now = viewer_state.choice();
    const StudyChoice first = first_choice(viewer_state.bundle());
    Assignments all;
    const auto add = [&](const char* id, const std::string& value, const std::string& usual) {
        if (value != usual) {
            all.push_back({id, value});
        }
    };
    add("rule", now.rule, first.rule);
    add("option", now.option, first.option);
    add("compared", viewer_state.chosen().is_borrowed() ? now.compared_option : first.compared_option,
        first.compared_option);
    add("column", now.column, first.column);
    add("colours", to_toml(now.has_colours), "true");
    return all;
}

}  // namespace sunfield
