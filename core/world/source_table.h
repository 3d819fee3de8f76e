#pragma once

#include <framewalk/source.h>

#include <map>
#include <string_view>
#include <unordered_map>

namespace fw {

/// Holds each `Source` of a world once and for good, so that naming a place costs a pointer and no string.
class SourceTable {
public:
    class File {
    public:
        explicit File(std::string name) : name_(std::move(name)) {}

        [[nodiscard]] const std::string& name() const { return name_; }
        [[nodiscard]] const Source& line(int number) {
            const auto known = lines_.find(number);
            return (known != lines_.end() ? known : lines_.emplace(number, Source{-1, name_, number}).first)->second;
        }

    private:
        std::string name_;
        std::unordered_map<int, Source> lines_;
    };

    [[nodiscard]] const Source& none() const { return none_; }
    [[nodiscard]] File& file(const std::string& name) { return files_.try_emplace(name, name).first->second; }
    [[nodiscard]] const Source& rule(int index) {
        return rules_.try_emplace(index, Source{index, {}, 0}).first->second;
    }

private:
    Source none_;
    std::map<std::string, File> files_;
    std::map<int, Source> rules_;
};

} // namespace fw
