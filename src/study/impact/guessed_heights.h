#pragma once

#include "study/impact/impact_findings.h"

namespace sunfield {

/// Measures some sensors, with a tracer for them.
using Comparer = std::function<std::vector<Comparison>(const SensorTracer&)>;

/// Measures the sensors that the rule judges again, with every guessed height at each end of
/// `study.guess_range`. Returns nothing if no height was guessed.
[[nodiscard]] std::vector<HeightTrial> try_other_heights(const ImpactFindings& findings,
                                                         const SensorTracer& tracer, const Comparer& compare);

/// Returns the names and heights of the existing buildings with a guessed height that stand near any of the
/// places, nearest first.
[[nodiscard]] std::vector<std::pair<std::string, double>> guesses_near(const StudyContext& context,
                                                                       std::span<const Box2> places);

}  // namespace sunfield
