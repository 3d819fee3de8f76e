#pragma once

#include <QCheckBox>
#include <functional>

namespace fw {

/// A check box that keeps no state of its own: it reports a click, and is then told what to display.
class FlagBox final : public QCheckBox {
public:
    explicit FlagBox(std::function<void(bool wanted)> clicked, const QString& text = {})
        : QCheckBox(text), clicked_(std::move(clicked)) {}

    void display(bool on, bool mixed = false) {
        setCheckState(mixed ? Qt::PartiallyChecked : (on ? Qt::Checked : Qt::Unchecked));
    }

protected:
    void nextCheckState() override { clicked_(checkState() != Qt::Checked); }

private:
    std::function<void(bool)> clicked_;
};

} // namespace fw
