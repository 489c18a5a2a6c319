#include "pipeline/pipeline.h"

#include <algorithm>
#include <utility>

#include "core/kept_work.h"
#include "core/text.h"
#include "decoration/decorate.h"
#include "document/design_options.h"
#include "export/results/result_style.h"
#include "export/results/shown_column.h"
#include "load/load_scene.h"
#include "pipeline/camera_placing.h"
#include "pipeline/dependencies.h"
#include "site/color_scale.h"
#include "study/impact/rule.h"
#include "study/run_study.h"
#include "study/shared_work.h"
#include "study/sunlight/days.h"

namespace sunfield {
namespace {

/// Calls `make` for a new value unless the one that is kept is up to date. The old one is dropped first, so
/// that the two need not fit in memory together.
void refresh(auto& kept, SiteFile dependencies, const auto& make) {
    if (!kept.value || !are_same(kept.dependencies, dependencies)) {
        kept = {};
        kept.value = make();
        kept.dependencies = std::move(dependencies);
    }
}

/// Passes on only the messages that have not been told before, each after the name of what it is about.
class Narrator : public Observer {
public:
    Narrator(Observer& observer, const std::string& label, std::set<std::string, std::less<>>& told)
        : observer_(observer), prefix_(label.empty() ? "" : label + ": "), told_(told) {}

    void note(std::string_view text) override {
        if (is_news(text)) {
            observer_.note(prefix_ + std::string(text));
        }
    }

    void warning(std::string_view text) override {
        if (is_news(text)) {
            observer_.warning(prefix_ + std::string(text));
        }
    }

    void progress(std::string_view task, double fraction) override {
        observer_.progress(prefix_ + std::string(task), fraction);
    }

private:
    bool is_news(std::string_view text) { return told_.emplace(text).second || prefix_.empty(); }

    Observer& observer_;
    std::string prefix_;
    std::set<std::string, std::less<>>& told_;
};

void append(const std::vector<std::string>& more, std::vector<std::string>& texts) {
    texts.insert(texts.end(), more.begin(), more.end());
}

/// Returns the options that get a run each. An empty name stands for the project as it is.
std::vector<std::string> options_to_run(const StudyKind& kind, const ProjectSpec& spec) {
    std::vector<std::string> options = spec.option_names();
    if (options.empty()) {
        return {""};
    }
    if (!kind.compares && !(kind.takes_rules() && resolve(spec.chosen()).study.has_rule())) {
        options.emplace(options.begin(), existing_name);
    }
    return options;
}

/// Returns the rules that get a run each. An empty name stands for the project's one rule, or none.
std::vector<std::string> rules_to_run(const StudyKind& kind, const ProjectSpec& spec) {
    const std::vector<std::string> rules = spec.rule_names();
    return rules.empty() || !kind.takes_rules() ? std::vector<std::string>{""} : rules;
}

std::vector<std::uint8_t> bare_days_of(const Settings& settings, LatLon place) {
    const Foliage foliage(settings.study, place);
    std::vector<std::uint8_t> days(366);
    for (int day = 0; day < std::ssize(days); ++day) {
        days[day] = foliage.is_bare({2024, day}) ? 1 : 0;
    }
    return days;
}

ProjectSpec spec_of_run(const ProjectSpec& spec, const std::string& option, const std::string& rule) {
    const ProjectSpec own = option.empty() ? spec.narrowed() : spec.variant(option);
    return rule.empty() ? own : own.with_rule(rule);
}

}  // namespace

LoadedScene Pipeline::load(const ProjectSpec& spec, Observer& observer) {
    if (!kept_work_) {
        return load_scene(spec, observer);
    }
    Assignments settings = dependencies_of(Stage::import, spec).settings;
    std::erase_if(settings, [](const Assignment& one) { return one.key.starts_with("proposal."); });
    if (std::exchange(settings_of_kept_work_, settings) != settings) {
        kept_work_ = std::make_shared<KeptWork>();
    }
    return load_scene(spec, observer, {}, kept_work_.get());
}

Pipeline::Variant& Pipeline::variant(const std::string& option, const ProjectSpec& spec, Observer& observer) {
    const ProjectSpec own = spec_of_run(spec, option, "");
    const SiteFile of_site = dependencies_of(Stage::import, spec.narrowed());
    const bool is_site = are_same(dependencies_of(Stage::import, own), of_site);
    if (const auto site = variants_.find("");
        site != variants_.end() && !are_same(site->second.loaded.dependencies, of_site)) {
        forget_results();
    }
    Variant& kept = variants_[is_site ? "" : option];
    Narrator narrator(observer, is_site ? "" : option, told_);
    refresh(kept.loaded, dependencies_of(Stage::import, own), [&] {
        kept.styled = {};
        kept.decorated = {};
        return std::make_shared<LoadedScene>(load(own, narrator));
    });
    refresh(kept.styled, dependencies_of(Stage::style, own), [&] {
        const Site& site = kept.loaded.value->site;
        const Settings settings = resolve(own.chosen());
        SiteStyle style = style_site(site, own.whole().edits, settings.style);
        mark_proposal(site, settings.proposal, style);
        mark_invented(site, settings.history, style);
        for (const std::string& warning : style.warnings) {
            narrator.warning(warning);
        }
        const auto styled = std::make_shared<Styled>(Styled{style, present(site, style)});
        styled->presentation.bare_days = bare_days_of(settings, site.origin);
        return styled;
    });
    return kept;
}

ShownSite Pipeline::show(const ProjectSpec& spec, Observer& observer) {
    return show_option("", spec, observer);
}

ShownSite Pipeline::show_option(const std::string& option, const ProjectSpec& spec, Observer& observer) {
    const Variant& kept = variant(option, spec, observer);
    const std::shared_ptr<const Styled>& styled = kept.styled.value;
    ShownSite shown{kept.loaded.value,
                    {styled, &styled->presentation},
                    with_camera_placed(spec.chosen(), *kept.loaded.value),
                    kept.loaded.value->summary.warnings};
    append(styled->style.warnings, shown.warnings);
    return shown;
}

ShownSite Pipeline::show_decorated(const std::string& option, const ProjectSpec& spec, Observer& observer) {
    ShownSite shown = show_option(option, spec, observer);
    const ProjectSpec own = spec_of_run(spec, option, "");
    Kept<Presentation>& kept = variant(option, spec, observer).decorated;
    refresh(kept, dependencies_of_decoration(own), [&] {
        const auto presentation = std::make_shared<Presentation>(*shown.presentation);
        Narrator narrator(observer, option, told_);
        presentation->decorated = decorate(*shown.loaded, resolve(own.chosen()), narrator);
        return presentation;
    });
    shown.presentation = kept.value;
    return shown;
}

std::shared_ptr<const StudyRuns> Pipeline::run_all(const StudyKind& kind, const ProjectSpec& spec,
                                                   Observer& observer, const ShardStream& shard_stream,
                                                   RunPurpose purpose) {
    const std::vector<std::string> options = options_to_run(kind, spec);
    const std::vector<std::string> rules = rules_to_run(kind, spec);
    std::vector<std::shared_ptr<const LoadedScene>> sites(options.size());
    std::ranges::transform(options, sites.begin(), [&](const std::string& option) {
        return show_option(option, spec, observer).loaded;
    });
    const bool judges_windows =
        rules.size() > 1 && std::ranges::any_of(rules, [&](const std::string& rule) {
            return chosen_rule(resolve(spec.with_rule(rule).chosen()).study).value_or(Rule()).applies_to ==
                   Receptor::facades;
        });
    const auto runs = std::make_shared<StudyRuns>();
    std::set<std::string, std::less<>> told;
    Observer silence;
    for (const std::string& rule : rules) {
        SharedWork shared;
        std::ranges::transform(sites, std::back_inserter(shared.sites),
                               [](const auto& site) { return site.get(); });
        for (std::size_t i = 0; i < options.size(); ++i) {
            StudyRun run{options[i],
                         rules.size() > 1 ? std::filesystem::path(rule).stem().string() : "",
                         sites[i],
                         {}};
            const Settings settings = resolve(spec_of_run(spec, options[i], rule).chosen());
            Narrator narrator(purpose == RunPurpose::result ? observer : silence, run.label(), told);
            std::optional<StudyResult> result = run_study(
                kind, {*sites[i], settings, narrator, shard_stream, options.size() > 1 ? &shared : nullptr,
                       !run.label().empty(), judges_windows, purpose, kept_work_.get()});
            run.result = result ? std::make_shared<StudyResult>(std::move(*result)) : nullptr;
            runs->push_back(std::move(run));
        }
    }
    return shard_stream.is_shard() ? nullptr : runs;
}

std::shared_ptr<const StudyRuns> Pipeline::study(std::string_view kind, const ProjectSpec& spec,
                                                 Observer& observer, const ShardStream& shard_stream) {
    check_study(kind, spec);
    // A mistake in the style is reported now, not after the tracing.
    static_cast<void>(show(spec, observer));
    if (std::exchange(kind_, kind) != kind || shard_stream.transfer) {
        runs_ = {};
    }
    refresh(runs_, dependencies_of(Stage::study, spec), [&] {
        result_presentation_ = {};
        const StudyKind& entry = find_study(kind);
        if (!resolve(spec.from_caller()).study.show.empty()) {
            check_shown_column(kind, spec, observer);
        } else if (rules_to_run(entry, spec).size() > 1) {
            // What the last rule lacks is reported before the first is traced.
            static_cast<void>(run_all(entry, spec, observer, {}, RunPurpose::check));
        }
        return run_all(entry, spec, observer, shard_stream, RunPurpose::result);
    });
    return runs_.value;
}

void Pipeline::check_shown_column(std::string_view kind, const ProjectSpec& spec, Observer& observer) {
    const StudyKind& entry = find_study(kind);
    if (const std::string column = resolve(spec.chosen()).study.show;
        !column.empty() && !entry.draws_sheets) {
        const std::shared_ptr<const StudyRuns> runs =
            run_all(entry, spec, observer, {}, RunPurpose::rehearsal);
        if (std::ranges::none_of(*runs, [&](const StudyRun& run) { return may_show(*run.result, column); })) {
            refuse_to_show(*runs, column);
        }
    }
}

ShownSite Pipeline::show_view(const StudyRuns& runs, const ResultView& view, const ProjectSpec& spec,
                              Observer& observer, const std::optional<Interval>& range) {
    const StudyRun& run = runs.at(view.run);
    const std::string option = view.on_existing_site ? std::string(existing_name) : run.option;
    ShownSite shown = show_option(option, spec, observer);
    Settings settings = resolve(spec.chosen());
    settings.study.show = view.column.empty() ? settings.study.show : view.column;
    settings.style.range = range ? range : settings.style.range;
    shown.presentation = std::make_shared<Presentation>(present_result(
        *run.result, *shown.loaded, variant(option, spec, observer).styled.value->style, settings));
    return shown;
}

ShownSite Pipeline::show_study(std::string_view kind, const ProjectSpec& spec, Observer& observer) {
    const std::shared_ptr<const StudyRuns> runs = study(kind, spec, observer);
    const std::size_t first = pictured_runs(*runs, resolve(spec.chosen()).study.show).front();
    const StudyRun& run = runs->at(first);
    refresh(result_presentation_, dependencies_of(Stage::style, spec),
            [&] { return show_view(*runs, {first}, spec, observer, std::nullopt).presentation; });
    ShownSite shown = show_option(run.option, spec, observer);
    shown.presentation = result_presentation_.value;
    shown.settings =
        with_camera_placed(settings_for_result(*run.result, run.loaded->scene, spec), *run.loaded);
    append(run.result->report.warnings, shown.warnings);
    return shown;
}

std::vector<ShownSite> Pipeline::show_together(std::string_view kind, const ProjectSpec& spec,
                                               Observer& observer, std::span<const ResultView> views) {
    const std::shared_ptr<const StudyRuns> runs = study(kind, spec, observer);
    std::vector<ShownSite> all;
    std::vector<double> ends;
    for (const ResultView& view : views) {
        const ResultOverlay& overlay =
            all.emplace_back(show_view(*runs, view, spec, observer, std::nullopt)).presentation->overlay;
        ends.insert(ends.end(), {overlay.range.x, overlay.range.y});
    }
    std::ranges::sort(ends);
    StyleSettings style = resolve(spec.chosen()).style;
    style.ramp = "sun";
    const Interval range = ramp_for(ends, style).range;
    for (std::size_t i = 0; i < views.size(); ++i) {
        const ResultOverlay& overlay = all[i].presentation->overlay;
        if (views.size() > 1 && overlay.classes.empty() &&
            overlay.range != glm::dvec2(range.from, range.to)) {
            all[i] = show_view(*runs, views[i], spec, observer, range);
        }
        const StudyRun& run = runs->at(views[i].run);
        ProjectSpec own = spec;
        if (!views[i].column.empty()) {
            own.set({"study.show", views[i].column});
        }
        all[i].settings =
            with_camera_placed(settings_for_result(*run.result, run.loaded->scene, own), *run.loaded);
    }
    return all;
}

void Pipeline::keep_work() {
    kept_work_ = kept_work_ ? kept_work_ : std::make_shared<KeptWork>();
}

void Pipeline::forget() {
    kept_work_ = kept_work_ ? std::make_shared<KeptWork>() : nullptr;
    forget_results();
}

void Pipeline::forget_results() {
    variants_.clear();
    told_.clear();
    runs_ = {};
    result_presentation_ = {};
}

void Pipeline::forget_if_changed(Stamps stamps) {
    if (stamps_ && *stamps_ != stamps) {
        forget();
    }
    stamps_ = std::move(stamps);
}

std::vector<std::size_t> pictured_runs(const StudyRuns& runs, const std::string& column) {
    const auto suits = [&](const StudyRun& run) {
        return column.empty() ? !std::ranges::all_of(run.result->sensors, &Sensor::is_window)
                              : can_show(*run.result, column);
    };
    const auto first = std::ranges::find_if(runs, suits);
    if (first == runs.end() && !column.empty()) {
        refuse_to_show(runs, column);
    }
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (column.empty() ? runs[i].rule == (first == runs.end() ? runs.front() : *first).rule
                           : suits(runs[i])) {
            found.push_back(i);
        }
    }
    return found;
}

void check_study(std::string_view kind, const ProjectSpec& spec) {
    const StudyKind& entry = find_study(kind);
    for (const std::string& rule : rules_to_run(entry, spec)) {
        for (const std::string& option : options_to_run(entry, spec)) {
            const ProjectSpec own = spec_of_run(spec, option, rule);
            const SiteFile whole = own.whole();
            const Settings settings = resolve(whole.settings);
            check_request(entry, {settings, own.from_caller(), whole.inputs,
                                  std::ranges::any_of(whole.edits, &BuildingEdit::is_proposed)});
        }
    }
}

}  // namespace sunfield
