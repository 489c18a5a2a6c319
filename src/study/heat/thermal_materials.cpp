#include "study/heat/thermal_materials.h"

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "document/rule_file.h"
#include "document/site_file.h"

namespace sunfield {
namespace {

constexpr std::size_t most_materials = 200;

std::string key_of(std::string_view word) {
    std::string key = lower(word);
    std::erase_if(
        key, [](char letter) { return std::string_view(" -_:,.").find(letter) != std::string_view::npos; });
    return key;
}

void add_property_keys(const std::string& table, ThermalMaterial& material, RuleKeys& keys) {
    keys[table + ".albedo"] = rule_key(material.albedo, {0, 0.95});
    keys[table + ".emissivity"] = rule_key(material.emissivity, {0.02, 1});
    keys[table + ".heat_capacity"] = rule_key(material.heat_capacity_mj, {0.01, 10});
    keys[table + ".conductivity"] = rule_key(material.conductivity, {0.01, 1000});
    keys[table + ".thickness"] = rule_key(material.thickness_m, {0.0002, 5});
    keys[table + ".depth"] = rule_key(material.depth_m, {0.005, 50});
    keys[table + ".green"] = rule_key(material.is_green);
    keys[table + ".color"] = rule_key(material.color);
    keys[table + ".resistance"] = [&material](const std::string& text) {
        material.resistance_s_m.reset();
        if (lower(trim(text)) != "none") {
            parse_value(text, {0, 1e6}, material.resistance_s_m.emplace());
        }
        if (material.resistance_s_m == 0) {
            refuse("above 0 for a wet surface, or \"none\" for a dry one");
        }
    };
}

}  // namespace

ThermalMaterials::ThermalMaterials(const std::string& path) {
    read(heat_source("materials.toml"), "the built-in materials");
    if (!path.empty()) {
        read(read_rule_file(path, "a list of materials", 100'000), path);
    }
}

void ThermalMaterials::read(std::string_view text, const std::string& file) {
    const std::size_t known = all_.size();
    std::map<std::string, MaterialId> tables;
    std::set<std::string> written;
    for (const auto& [line, one] : read_flat_toml(text, file)) {
        const std::size_t dot = one.key.rfind('.');
        if (dot == std::string::npos) {
            continue;
        }
        const std::string name = one.key.substr(0, dot);
        if (by_name_.try_emplace(key_of(name), static_cast<MaterialId>(all_.size())).second) {
            all_.push_back({name});
            // A new material takes its name over from any other that the word stood for.
            std::ranges::for_each(by_word_, [&](auto& ids) { ids.erase(key_of(name)); });
        }
        if (all_.size() > most_materials) {
            refuse("{}:{}: there may be {} materials at most.", file, line, most_materials);
        }
        tables.emplace(name, by_name_.at(key_of(name)));
        written.insert(all_[tables.at(name)].name + one.key.substr(dot));
    }
    RuleKeys keys;
    for (const auto& [name, id] : tables) {
        add_property_keys(name, all_[id], keys);
        for (std::size_t element = 0; element < element_names.size(); ++element) {
            keys[name + "." + element_names.at(element)] = [this, element,
                                                            own = id](const std::string& words) {
                std::ranges::for_each(split(words, ","), [&](std::string_view word) {
                    by_word_.at(element)[key_of(word)] = own;
                });
            };
        }
    }
    read_rule_keys(text, file, "a list of materials", keys);
    for (std::size_t id = known; id < all_.size(); ++id) {
        for (const char* key : {"albedo", "emissivity", "heat_capacity", "conductivity"}) {
            if (!written.contains(all_[id].name + "." + key)) {
                refuse(
                    "{}: the new material {} has no {}. `sunfield materials` prints those that may be "
                    "changed in part.",
                    file, in_quotes(all_[id].name), key);
            }
        }
    }
}

std::optional<MaterialId> ThermalMaterials::find(std::string_view word, Element element) const {
    const std::string key = key_of(word);
    for (const auto* ids : {&by_word_.at(static_cast<std::size_t>(element)), &by_name_}) {
        if (const auto found = ids->find(key); found != ids->end() && !key.empty()) {
            return found->second;
        }
    }
    return std::nullopt;
}

MaterialId ThermalMaterials::named(std::string_view word, Element element, std::string_view what) const {
    for (const Element tried : {element, Element::ground, Element::roofs, Element::walls}) {
        if (const std::optional<MaterialId> id = find(word, tried)) {
            return *id;
        }
    }
    std::vector<std::string> names(all_.size());
    std::ranges::transform(all_, names.begin(), &ThermalMaterial::name);
    refuse("{} {}, which is no material. Did you mean {}? The materials are {}.", what, in_quotes(word),
           nearest_word(word, names), join(names));
}

}  // namespace sunfield
