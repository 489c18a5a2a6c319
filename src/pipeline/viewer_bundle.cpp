#include "pipeline/viewer_bundle.h"

#include <algorithm>

#include "core/text.h"
#include "document/design_options.h"
#include "export/attribute_choice.h"
#include "export/page/make_bundle.h"
#include "export/results/result_style.h"
#include "pipeline/camera_placing.h"
#include "sunfield/error.h"

namespace sunfield {

namespace {

/// Returns the names that the switch offers. There are none if `--only` has chosen one, or if the site is
/// nothing but its proposal.
std::vector<std::string> switchable_options(const ProjectSpec& spec, const ShownSite& own, Pipeline& pipeline,
                                            Observer& observer) {
    std::vector<std::string> names = spec.option_names();
    const Site& site = own.loaded->site;
    const bool has_past =
        std::ranges::any_of(site.buildings, [](const Building& one) { return one.phase != Phase::proposed; });
    if (names.empty() && own.loaded->has_proposal() && has_past &&
        resolve(spec.chosen()).proposal.option.empty()) {
        try {
            Observer silence;
            static_cast<void>(pipeline.show_option(std::string(existing_name), spec, silence));
            names.emplace_back(proposal_name);
        } catch (const InputError& error) {
            observer.warning(
                std::string("the viewer has no switch to the existing site, because without the proposal ") +
                error.what());
        }
    }
    if (!names.empty()) {
        names.emplace(names.begin(), existing_name);
    }
    return names;
}

/// Returns the run that a viewer opens on: the first option's, under a rule that it fails if there is one.
std::size_t opening_run(const StudyRuns& runs, const std::string& column) {
    const auto failing = std::ranges::find_if(runs, [&](const StudyRun& run) {
        return column.empty() && run.option == runs.front().option &&
               std::ranges::any_of(run.result->table(SubjectKind::place).rows, &ResultRow::is_urgent);
    });
    return failing != runs.end() ? failing - runs.begin() : pictured_runs(runs, column).front();
}

std::vector<BundledView> views_of(const ProjectSpec& spec, const LoadedScene& loaded) {
    std::vector<BundledView> views;
    for (const NamedView& view : spec.whole().views) {
        const Assignments size{{"picture.size", find_setting("picture.size").text(resolve(spec.chosen()))}};
        views.push_back({view.name, with_camera_placed(size + view.settings, loaded)});
    }
    return views;
}

/// Returns which of a site's attributes go into a bundle. A page has those of its first site that were
/// chosen, or else all.
std::vector<bool> attributes_like(const Site& site, const Site& first, const std::vector<bool>& chosen,
                                  bool has_all) {
    std::vector<bool> included;
    const std::vector<std::string>& names = first.attributes.names();
    for (const std::string& name : site.attributes.names()) {
        const auto found = std::ranges::find(names, name);
        included.push_back(found == names.end() ? has_all : static_cast<bool>(chosen[found - names.begin()]));
    }
    return included;
}

}  // namespace

ViewerBundle bundle_for_viewer(const ProjectSpec& spec, std::string_view study, bool is_for_page,
                               Pipeline& pipeline, Observer& observer) {
    const Settings settings = resolve(spec.chosen());
    const std::shared_ptr<const StudyRuns> runs =
        study.empty() ? nullptr : pipeline.study(study, spec, observer);
    // A viewer can leave a look that has no decoration, so only the user's own setting leaves it out.
    const bool decorates =
        !runs && (settings.decoration.enabled || !assigns(spec.chosen(), "decoration.enabled"));
    const auto show = [&](const std::string& option) {
        return decorates ? pipeline.show_decorated(option, spec, observer)
                         : pipeline.show_option(option, spec, observer);
    };
    const ShownSite own = show("");
    const std::vector<std::string> options = switchable_options(spec, own, pipeline, observer);
    const std::string own_option =
        options.empty() ? "" : std::string(own.loaded->has_proposal() ? proposal_name : existing_name);
    const auto option_of = [&](const StudyRun& run) { return run.option.empty() ? own_option : run.option; };
    const auto site_of = [&](const std::string& option) { return option == own_option ? own : show(option); };

    const std::size_t first_run = runs ? opening_run(*runs, settings.study.show) : 0;
    const std::string first_option = runs ? option_of(runs->at(first_run)) : own_option;
    ShownSite first = site_of(first_option);
    if (runs) {
        const StudyRun& run = runs->at(first_run);
        first.settings =
            with_camera_placed(settings_for_result(*run.result, run.loaded->scene, spec), *run.loaded);
        first.warnings.insert(first.warnings.end(), run.result->report.warnings.begin(),
                              run.result->report.warnings.end());
    }
    const AttributeTable& table = first.loaded->site.attributes;
    const std::vector<bool> attributes =
        is_for_page ? choose_attributes(table, settings, observer) : std::vector(table.names().size(), true);
    const bool has_all = !is_for_page || lower(trim(settings.exported.attributes)) == "all";

    ViewerBundle made{make_bundle(first, spec, attributes), {{first_option, first}}, first.warnings};
    SceneBundle& bundle = made.bundle;
    bundle.option = first_option;
    bundle.options = options;
    bundle.views = views_of(spec, *first.loaded);
    for (const std::string& option : options) {
        if (option != first_option) {
            const ShownSite& shown = made.sites[option] = site_of(option);
            bundle.other_options.push_back(bundle_site(
                shown, attributes_like(shown.loaded->site, first.loaded->site, attributes, has_all)));
            bundle.other_options.back().option = option;
        }
    }
    if (runs) {
        observer.progress("Preparing the viewer", -1);
        bundle.study = study;
        bundle.first_run = first_run;
        add_study(*runs, option_of, settings, observer, bundle);
    }
    return made;
}

}  // namespace sunfield
