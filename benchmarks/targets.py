"""The figures that have a target, and how the ratios among them are worked out."""

from benchmarks.plan import Figures

TARGETS = {
    "tap_ratio": 2,
    "tap_over_tuned": 1.6,
    "turn_ratio": 10,
    "history_ratio": 1.2,
    "map_ratio": 3,
    "map_kb": 5,
    "campaign_page_ratio": 6,
    "wall_card_ratio": 1.5,
    "pairing_ms": 1000,
    "report_ratio": 100,
    "import_ratio": 500,
    "during_reports_ratio": 20,
    "during_import_ratio": 20,
    "during_rollback_ratio": 20,
    "crowd_ratio": 3,
    "crowd_lost": 0,
    # Past this the rival queues too, which would flatter `crowd_ratio`.
    "alone_cores": 0.7,
    "socket_kb": 100,
    "catch_up_ratio": 2,
    "catch_up_dropped": 0,
    "replay_memory_ratio": 1.5,
    "report_memory_ratio": 1.5,
    "export_memory_ratio": 1.5,
    "page_kb": 130,
    "strip_ratio": 4,
    "strip_paint_ms": 100,
    "own_frames_missed": 0,
    "app_download_mb": 12,
    "app_start_ratio": 2.5,
    "app_tap_ratio": 4,
    "app_campaign_tap_ratio": 1.5,
}
RATIOS = {
    "tap_ratio": ("tap_ms", "baseline_ms"),
    "tap_over_tuned": ("tap_ms", "tuned_baseline_ms"),
    "turn_ratio": ("turn_ms", "baseline_ms"),
    "map_ratio": ("map_ms", "map_idle_ms"),
    "campaign_page_ratio": ("campaign_page_ms", "campaign_idle_ms"),
    "wall_card_ratio": ("large_wall_card_ms", "small_wall_card_ms"),
    "report_ratio": ("report_ms", "neighbour_idle_ms"),
    "import_ratio": ("import_ms", "neighbour_idle_ms"),
    "strip_ratio": ("strip_odds_ms", "own_paint_ms"),
    "during_reports_ratio": ("during_reports_ms", "neighbour_idle_ms"),
    "during_import_ratio": ("during_import_ms", "neighbour_idle_ms"),
    "during_rollback_ratio": ("during_rollback_ms", "neighbour_idle_ms"),
    "crowd_ratio": ("crowd_p95_ms", "alone_p95_ms"),
    "catch_up_ratio": ("behind_cpu_s", "in_step_cpu_s"),
    "replay_memory_ratio": ("replay_tenfold_mb", "replay_mb"),
    "report_memory_ratio": ("report_tenfold_mb", "report_mb"),
    "export_memory_ratio": ("export_tenfold_mb", "export_mb"),
    "app_start_ratio": ("app_start_ms", "pyodide_start_ms"),
    "app_tap_ratio": ("app_tap_ms", "served_tap_ms"),
    "app_campaign_tap_ratio": ("app_campaign_tap_ms", "app_tap_ms"),
}


def with_ratios(found: Figures) -> Figures:
    """Those with a target come first."""
    found = found | {name: found[over] / found[under] for name, (over, under) in RATIOS.items() if over in found}
    return {name: round(found[name], 2) for name in (*TARGETS, *found) if name in found}


def verdict(name: str, value: float) -> str:
    if name not in TARGETS:
        return ""
    return f"{'holds' if value <= TARGETS[name] else 'MISSES'}: at most {TARGETS[name]}"
