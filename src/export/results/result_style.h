#pragma once

#include "document/project_spec.h"
#include "export/results/shown_column.h"
#include "scene/presentation.h"
#include "site/color_scale.h"
#include "study/result.h"

namespace sunfield {

/// The colours that stand for the values of one column.
struct ColumnColours {
    ResultOverlay overlay;  ///< The title and the colour scale, with no values.
    Legend legend;
    std::vector<std::pair<std::size_t, Srgb>> painted;  ///< Buildings that take one colour all over.
};

/// Returns the colour ramp for a column. Most places lose nothing, so a ramp of losses is fitted to those
/// that do, and starts at the colour of clay. `sensors` is empty for a column of a table.
[[nodiscard]] Ramp ramp_of(const ResultColumn& column, std::span<const Sensor> sensors, StyleSettings style);

[[nodiscard]] ColumnColours colours_of(const ShownColumn& shown, const StudyResult& result, const Site& site,
                                       const StyleSettings& style);

/// Returns the column with a row for each sensor. Throws InputError if there are too many sensors to show.
[[nodiscard]] ResultColumn at_sensors(const ShownColumn& shown, const StudyResult& result);

/// Returns an overlay that has each sensor's index in place of a value.
[[nodiscard]] ResultOverlay layout_of(const StudyResult& result, const Terrain& terrain);

/// Returns the labels of the buildings that are harmed most, and the outlines and names of the open spaces.
[[nodiscard]] Presentation marks_of(const StudyResult& result, const Site& site);

/// Returns the site's style with one column of the result painted over it, and a legend for that column.
/// Throws InputError if `study.show` names no column that can be shown.
[[nodiscard]] Presentation present_result(const StudyResult& result, const LoadedScene& loaded,
                                          SiteStyle style, const Settings& settings);

/// Returns the hours of the series that a column belongs to, in order. It is empty if the column is of none.
[[nodiscard]] std::vector<const ResultColumn*> series_of(const ResultColumn& column,
                                                         const StudyResult& result);

/// Returns a range of colours that suits all the hours of a series.
[[nodiscard]] Interval range_of(std::span<const ResultColumn* const> series, const StyleSettings& style);

/// Returns an overlay with the colours of `model`, and the values of a series at some `hours` after its
/// start. Each hour's mean holds at its middle.
[[nodiscard]] ResultOverlay overlay_between(std::span<const ResultColumn* const> series, double hours,
                                            ResultOverlay model, const StudyResult& result,
                                            const Terrain& terrain);

/// Returns the settings to draw a result with. They are the site files', overridden by ones that suit a
/// study, and then by the caller's.
[[nodiscard]] Assignments settings_for_result(const StudyResult& result, const Scene& scene,
                                              const ProjectSpec& spec);

}  // namespace sunfield
