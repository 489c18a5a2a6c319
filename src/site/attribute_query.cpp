#include "site/attribute_query.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

Column own_values(const Site& site, const std::string& field) {
    std::vector<bool> is_wanted;
    for (const std::string& name : site.attributes.names()) {
        is_wanted.push_back(lower(name) == lower(field));
    }
    Column column(site.buildings.size());
    for (std::size_t i = 0; i < column.size(); ++i) {
        const auto row = site.attributes.row(site.buildings[i].row);
        const auto entry =
            std::ranges::find_if(row, [&](const AttributeTable::Entry& one) { return is_wanted[one.name]; });
        column[i] = entry == row.end() ? "" : trim(site.attributes.value(*entry));
    }
    return column;
}

/// Returns each building's year, or with `as_age` its age in the year of the newest.
Column years_built(const Site& site, bool as_age) {
    int newest = 0;
    for (const Building& building : site.buildings) {
        newest = std::max<int>(newest, building.footprint.empty() ? 0 : building.years.from);
    }
    Column column;
    for (const Building& building : site.buildings) {
        const int year = building.years.from;
        column.push_back(year == 0 ? "" : std::to_string(as_age ? newest - year : year));
    }
    return column;
}

Column whole_heights(const Site& site) {
    std::vector<double> tops(site.buildings.size());
    for (const Building& building : site.buildings) {
        tops[building.group_id] = std::max(tops[building.group_id], building.top_m);
    }
    Column column;
    for (const Building& building : site.buildings) {
        column.push_back(fmt::format("{:g}", tops[building.group_id]));
    }
    return column;
}

/// Parses a number with the given decimal mark. Groups of three digits may be separated by `grouping`, a
/// space or an apostrophe.
std::optional<double> number_with(std::string text, char decimal, char grouping) {
    text = blanked(text, {"\u00a0", "\u202f", "\u2019"});
    text = trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    const std::size_t point = std::min(text.find(decimal), text.size());
    const std::vector<std::string_view> groups =
        split(std::string_view(text).substr(0, point), std::string{grouping, ' ', '\''});
    std::string digits(groups.front());
    const std::size_t leading = digits.size() - (digits.starts_with('-') ? 1 : 0);
    for (std::size_t i = 1; i < groups.size(); ++i) {
        if (groups[i].size() != 3 || leading == 0 || leading > 3 ||
            digits[groups[0].size() - leading] == '0') {
            return std::nullopt;
        }
        digits += groups[i];
    }
    return parse_number(point < text.size() ? digits + "." + text.substr(point + 1) : digits);
}

void mark_compared(const Column& column, const std::string& field, std::string_view sign,
                   std::string_view value, std::string_view user, std::vector<bool>& met) {
    const std::optional<double> bound = parse_number(value);
    if (!bound) {
        refuse("{}: {} needs a number with a decimal point after it, not {}.", user, sign, in_quotes(value));
    }
    const std::vector<std::optional<double>> numbers = numbers_in(column, field);
    for (std::size_t i = 0; i < met.size(); ++i) {
        if (const std::optional<double> number = numbers[i]) {
            met[i] = met[i] || (sign[0] == '<' ? *number < *bound : *number > *bound) ||
                     (sign.size() == 2 && *number == *bound);
        }
    }
}

}  // namespace

bool has_field(const std::vector<std::string>& fields, const std::string& name) {
    return std::ranges::find(fields, lower(name), lower) != fields.end();
}

Column column_of(const Site& site, const std::string& field, std::string_view user) {
    if (lower(field) == "height") {
        return whole_heights(site);
    }
    if (lower(field) == "height_source" && !has_field(site.attributes.names(), field)) {
        Column sources(site.buildings.size());
        std::ranges::transform(site.buildings, sources.begin(), height_source);
        return sources;
    }
    const bool asks_age = lower(field) == "age" && !has_field(site.attributes.names(), field);
    if ((asks_age || lower(field) == "year_built") &&
        std::ranges::any_of(site.buildings, [](const Building& one) { return one.years.from != 0; })) {
        return years_built(site, asks_age);
    }
    if (!has_field(site.attributes.names(), field) && lower(field) != "index") {
        std::vector<std::string> names = site.attributes.names();
        names.insert(names.end(), {"height", "height_source", "index"});
        refuse("{}: no building has a field {}. Did you mean {}? `sunfield info` lists them.", user,
               in_quotes(field), in_quotes(nearest_word(field, names)));
    }
    Column column = ids_of(site, {field});
    Column of_outlines(column.size());
    for (std::size_t i = 0; i < column.size(); ++i) {
        std::string& lent = of_outlines[site.buildings[i].group_id];
        lent = lent.empty() && !site.buildings[i].is_part ? column[i] : lent;
    }
    for (std::size_t i = 0; i < column.size(); ++i) {
        column[i] = column[i].empty() && site.buildings[i].is_part ? of_outlines[site.buildings[i].group_id]
                                                                   : column[i];
    }
    return column;
}

std::vector<std::string> id_fields(const Site& site, const std::string& chosen) {
    if (!chosen.empty()) {
        static_cast<void>(column_of(site, chosen, "style.id_field"));
        return {chosen};
    }
    std::vector<std::string> fields{"id", "osm_id", "osm_way_id", "@id", "gml_id", "objectid", "fid"};
    std::erase_if(fields,
                  [&](const std::string& field) { return !has_field(site.attributes.names(), field); });
    return fields.empty() ? std::vector<std::string>{"index"} : fields;
}

Column ids_of(const Site& site, const std::vector<std::string>& fields) {
    Column ids(site.buildings.size());
    for (const std::string& field : fields) {
        const bool counts = lower(field) == "index" && !has_field(site.attributes.names(), field);
        const Column own = own_values(site, field);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (ids[i].empty()) {
                ids[i] = counts ? std::to_string(i) : own[i];
            }
        }
    }
    return ids;
}

std::string id_key(std::string_view id) {
    std::string key = lower(trim(id));
    if (!key.empty() && key.find_first_not_of("0123456789.") == std::string::npos) {
        const std::size_t point = std::min(key.find('.'), key.size());
        key.resize(key.find_first_not_of('0', point + 1) == std::string::npos ? point : key.size());
        key.erase(0, std::min(key.find_first_not_of('0'), std::max<std::size_t>(point, 1) - 1));
    }
    return key;
}

std::vector<std::optional<double>> numbers_in(const Column& column, const std::string& field) {
    std::vector<std::optional<double>> by_point;
    std::vector<std::optional<double>> by_comma;
    std::ptrdiff_t lead_of_point = 0;
    std::string_view ambiguous;
    for (const std::string& text : column) {
        const std::optional<double> one = by_point.emplace_back(number_with(text, '.', ','));
        const std::optional<double> other = by_comma.emplace_back(number_with(text, ',', '.'));
        lead_of_point += static_cast<int>(one.has_value()) - static_cast<int>(other.has_value());
        if (one && other && *one != *other && text.find(',') != std::string::npos) {
            ambiguous = text;
        }
    }
    if (lead_of_point == 0 && !ambiguous.empty()) {
        refuse(
            "the field {} has values such as {}, where the comma could mark thousands or decimals. Write "
            "them without it.",
            in_quotes(field), in_quotes(ambiguous));
    }
    return lead_of_point >= 0 ? by_point : by_comma;
}

std::vector<bool> buildings_that_meet(const Site& site, const std::string& condition, std::string_view user) {
    std::vector<bool> met(site.buildings.size());
    for (const std::string_view clause : split(condition, ";")) {
        if (clause.empty()) {
            continue;
        }
        const std::size_t start = std::min(clause.find_first_of("!<>="), clause.size());
        const std::string_view sign = clause.substr(start, clause.substr(start).find_first_not_of("!<>="));
        const std::string field(trim(clause.substr(0, start)));
        const std::string_view value = trim(clause.substr(start + sign.size()));
        if (field.empty() || std::ranges::count(split("= == != < <= > >=", " "), sign) == 0) {
            refuse(
                "{}: {} is no condition. Write a field, one of = != < <= > >=, and a value, as in height>50.",
                user, in_quotes(clause));
        }
        const Column column = column_of(site, field, user);
        if (sign[0] == '<' || sign[0] == '>') {
            mark_compared(column, field, sign, value, user, met);
            continue;
        }
        std::vector<std::string> keys;
        std::ranges::transform(split(value, "|"), std::back_inserter(keys), id_key);
        for (std::size_t i = 0; i < met.size(); ++i) {
            met[i] = met[i] || (std::ranges::count(keys, id_key(column[i])) > 0) == (sign[0] == '=');
        }
    }
    return met;
}

}  // namespace sunfield
