#pragma once

#include <utility>

#include "settings/table.h"

namespace sunfield {

template <class T>
inline constexpr ValueType type_of = ValueType::choice;
template <class T>
inline constexpr ValueType type_of<std::optional<T>> = type_of<T>;
template <>
inline constexpr ValueType type_of<bool> = ValueType::flag;
template <>
inline constexpr ValueType type_of<int> = ValueType::whole;
template <>
inline constexpr ValueType type_of<double> = ValueType::number;
template <>
inline constexpr ValueType type_of<std::string> = ValueType::text;
template <>
inline constexpr ValueType type_of<Srgb> = ValueType::color;
template <>
inline constexpr ValueType type_of<glm::ivec2> = ValueType::size;
template <>
inline constexpr ValueType type_of<glm::dvec3> = ValueType::point;
template <>
inline constexpr ValueType type_of<LatLon> = ValueType::place;
template <>
inline constexpr ValueType type_of<Circle> = ValueType::circle;

template <>
inline constexpr ValueType type_of<Interval> = ValueType::interval;
template <>
inline constexpr ValueType type_of<FileName> = ValueType::file;

/// Adds the rows of one section to the settings table. A section's values live in one member of Settings, or
/// in one ground layer.
template <class Group>
class Section {
public:
    Section(std::vector<Setting>& rows, std::string prefix, Group Settings::*group,
            Stage stage = Stage::frame, std::size_t layer = 0)
        : rows_(rows), prefix_(std::move(prefix)), group_(group), stage_(stage), layer_(layer) {}

    /// Sets the stage of the rows that are added after this call.
    Section& stage(Stage stage) {
        stage_ = stage;
        return *this;
    }

    /// Marks the row that was added last as one that studies read.
    Section& read_by_studies() {
        rows_.back().is_read_by_studies = true;
        return *this;
    }

    template <class T>
    Section& add(const char* name, T Group::*member, Range range, const char* unit, const char* help) {
        rows_.push_back(
            {prefix_ + name,
             type_of<T>,
             unit,
             range,
             {},
             stage_,
             help,
             [=, *this](Settings& all, std::string_view text) { parse_value(text, range, of(all).*member); },
             [=, *this](const Settings& all) { return to_toml(of(all).*member); },
             [=, *this](const Settings& all) { return to_text(of(all).*member); }});
        return *this;
    }

    template <class T>
    Section& add(const char* name, T Group::*member, const char* help) {
        return add(name, member, {}, "", help);
    }

    template <class Enum>
    Section& choice(const char* name, Enum Group::*member, const std::vector<std::string>& choices,
                    const char* help) {
        rows_.push_back(
            {prefix_ + name,
             ValueType::choice,
             "",
             {},
             choices,
             stage_,
             help,
             [=, *this](Settings& all, std::string_view text) {
                 of(all).*member = static_cast<Enum>(parse_choice(text, choices));
             },
             [=, *this](const Settings& all) {
                 return to_toml(choices[static_cast<std::size_t>(of(all).*member)]);
             },
             [=, *this](const Settings& all) { return choices[static_cast<std::size_t>(of(all).*member)]; }});
        return *this;
    }

private:
    template <class All>
    auto& of(All& all) const {
        if constexpr (std::is_same_v<Group, Settings>) {
            return all;
        } else if constexpr (std::is_same_v<Group, LayerSettings>) {
            return all.layers.at(layer_);
        } else {
            return all.*group_;
        }
    }

    std::vector<Setting>& rows_;
    std::string prefix_;
    Group Settings::*group_;
    Stage stage_;
    std::size_t layer_;
};

inline constexpr Range zero_to_one{0, 1};

void add_studies(std::vector<Setting>& rows);
void add_history(std::vector<Setting>& rows);
void add_city(std::vector<Setting>& rows);
void add_landscape(std::vector<Setting>& rows);

}  // namespace sunfield
