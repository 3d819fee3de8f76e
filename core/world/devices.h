#pragma once

#include "core/world/scene_order.h"
#include "core/world/system.h"
#include "core/world/tree.h"

namespace fw::runtime {

/// Keyboard and mouse, and the four input phases.
class Devices {
public:
    Devices(const Tree& tree, const SceneOrder& order) : tree_(tree), order_(order) {}

    void apply(const KeyInput& input);
    void apply(const MouseInput& input);
    void endFrame();

    [[nodiscard]] bool isHeld(std::string_view key) const;
    [[nodiscard]] bool isHeld(MouseButton button) const { return buttons_.at(static_cast<std::size_t>(button)); }

    void beginPhase(Callback callback);
    [[nodiscard]] std::optional<Delivery> nextDelivery();

private:
    const Tree& tree_;
    const SceneOrder& order_;

    std::vector<std::string> held_; ///< In the order pressed.
    std::vector<std::string> pressed_;
    std::vector<std::string> released_;
    std::array<bool, 3> buttons_{};
    std::vector<MouseInput> clicks_;

    // The running phase.
    Callback callback_ = Callback::OnKey;
    std::span<const std::string> keys_;
    std::span<const detail::ListEntry> listeners_; ///< From the object whose turn it is.
    std::size_t inputCount_ = 0;
    std::size_t nextInput_ = 0;
};

} // namespace fw::runtime
