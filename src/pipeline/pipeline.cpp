#include "pipeline/pipeline.h"

#include <utility>

#include "export/results/result_style.h"
#include "load/load_scene.h"
#include "pipeline/dependencies.h"
#include "study/run_study.h"

namespace sunfield {
namespace {

/// Calls `make` for a new value unless the one that is kept is up to date. The old one is dropped first, so
/// that the two need not fit in memory together.
void refresh(auto& kept, Stage stage, const ProjectSpec& spec, const auto& make) {
    SiteFile dependencies = dependencies_of(stage, spec);
    if (!kept.value || !are_same(kept.dependencies, dependencies)) {
        kept = {};
        kept.value = make();
        kept.dependencies = std::move(dependencies);
    }
}

void append(const std::vector<std::string>& more, std::vector<std::string>& texts) {
    texts.insert(texts.end(), more.begin(), more.end());
}

}  // namespace

std::shared_ptr<const LoadedScene> Pipeline::loaded(const ProjectSpec& spec, Observer& observer) {
    refresh(loaded_, Stage::import, spec, [&] {
        forget();
        return std::make_shared<LoadedScene>(load_scene(spec, observer));
    });
    return loaded_.value;
}

ShownSite Pipeline::show(const ProjectSpec& spec, Observer& observer) {
    const std::shared_ptr<const LoadedScene> scene = loaded(spec, observer);
    refresh(styled_, Stage::style, spec, [&] {
        const SiteStyle style = style_site(scene->site, spec.whole().edits, resolve(spec.chosen()).style);
        for (const std::string& warning : style.warnings) {
            observer.warning(warning);
        }
        return std::make_shared<Styled>(Styled{style, present(scene->site, style)});
    });
    ShownSite shown{
        scene, {styled_.value, &styled_.value->presentation}, spec.chosen(), scene->summary.warnings};
    append(styled_.value->style.warnings, shown.warnings);
    return shown;
}

std::shared_ptr<const StudyResult> Pipeline::study(std::string_view kind, const ProjectSpec& spec,
                                                   Observer& observer, const ShardStream& shard_stream) {
    check_study(kind, spec);
    // A mistake in the style is reported now, not after the tracing.
    const std::shared_ptr<const LoadedScene> scene = show(spec, observer).loaded;
    if (std::exchange(kind_, kind) != kind || shard_stream.transfer) {
        result_ = {};
    }
    refresh(result_, Stage::study, spec, [&]() -> std::shared_ptr<const StudyResult> {
        result_presentation_ = {};
        const Settings settings = resolve(spec.chosen());
        std::optional<StudyResult> result =
            run_study(find_study(kind), {*scene, settings, observer, shard_stream});
        return result ? std::make_shared<StudyResult>(std::move(*result)) : nullptr;
    });
    return result_.value;
}

ShownSite Pipeline::show_study(std::string_view kind, const ProjectSpec& spec, Observer& observer) {
    const std::shared_ptr<const StudyResult> result = study(kind, spec, observer);
    ShownSite shown = show(spec, observer);
    refresh(result_presentation_, Stage::style, spec, [&] {
        return std::make_shared<Presentation>(
            present_result(*result, *shown.loaded, styled_.value->style, resolve(spec.chosen())));
    });
    shown.presentation = result_presentation_.value;
    shown.settings = settings_for_result(*result, shown.loaded->scene, spec);
    append(result->report.warnings, shown.warnings);
    return shown;
}

void Pipeline::forget() {
    loaded_ = {};
    styled_ = {};
    result_ = {};
    result_presentation_ = {};
}

void Pipeline::forget_if_changed(Stamps stamps) {
    if (stamps_ && *stamps_ != stamps) {
        forget();
    }
    stamps_ = std::move(stamps);
}

void check_study(std::string_view kind, const ProjectSpec& spec) {
    const Settings settings = resolve(spec.chosen());
    check_request(find_study(kind), {settings, spec.from_caller(), spec.whole().inputs});
}

}  // namespace sunfield
