#pragma once

#include <any>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.h"
#include "sunfield/input.h"

namespace sunfield {

/// A hash of all that a result depends on. Add only values that have no padding between their members.
class Fingerprint {
public:
    template <class... Values>
    Fingerprint& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    bool operator==(const Fingerprint&) const = default;

private:
    void add_bytes(const void* bytes, std::size_t count) {
        constexpr std::size_t odd = 0x9E3779B9;
        hash_ = hash_ * odd + std::hash<std::string_view>()({static_cast<const char*>(bytes), count});
    }

    template <class Value>
    void add_one(const Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        add_bytes(&value, sizeof(Value));
    }

    void add_one(const std::string& text) { add_bytes(text.data(), text.size()); }

    template <class Value>
    void add_one(const std::vector<Value>& values) {
        add_one(values.size());
        if constexpr (std::is_trivially_copyable_v<Value>) {
            add_bytes(values.data(), values.size() * sizeof(Value));
        } else {
            for (const Value& value : values) {
                add_one(value);
            }
        }
    }

    template <class Value>
    void add_one(const Grid<Value>& grid) {
        add(grid.corner, grid.cell_m, grid.size, grid.values);
    }

    std::size_t hash_ = 0;
};

/// Holds the last result of each slow step that a proposal seldom changes, such as reading the city or
/// triangulating its terrain. Whoever owns it drops it when a file or an import setting changes.
class KeptWork {
public:
    /// What a step's result depends on, besides the import settings.
    struct Key {
        Fingerprint content{};
        std::vector<Input> inputs{};

        bool operator==(const Key&) const = default;
    };

    /// Returns what `make` returns, or a copy of what it returned the last time for this step, if `key_of`
    /// gives the same key as then. If `kept` is null, it only calls `make`.
    static auto get(KeptWork* kept, const std::string& step, const auto& key_of, const auto& make) {
        if (kept == nullptr) {
            return make();
        }
        Key key{key_of()};
        auto& [last_key, value] = kept->steps_[step];
        if (!value.has_value() || last_key != key) {
            value.reset();
            value = make();
            last_key = std::move(key);
        }
        return std::any_cast<decltype(make())>(value);
    }

private:
    std::map<std::string, std::pair<Key, std::any>> steps_;
};

}  // namespace sunfield
