//! `stress` and `bench`.

use serde_json::Value;

use crate::Folder;

#[test]
fn stress_passes_on_generated_maps_and_the_users() {
    let folder = Folder::with_samples();
    for map in ["--size 40x30 --seed 4", "keep.txt --hex odd-r"] {
        let report = folder.json(&format!("stress {map} --seconds 0"));
        assert!(
            report["failure"].is_null() && report["pairs"].as_u64() > Some(0) && report["costliest"][0].is_object()
        );
    }
}

/// Ray-fit is the planted fault: it is not symmetric.
#[test]
fn a_stress_failure_is_shrunk_saved_and_repeatable() {
    let folder = Folder::with_samples();
    let report: Value =
        folder.exits(1, "stress keep.txt --algorithm ray-fit --seconds 0 -o 'it failed.txt' --json").parse().unwrap();
    let shrunk = folder.grid("it failed.txt");
    assert!(shrunk.width() * shrunk.height() <= 12 && shrunk.count(gridsight::Cell::Wall) == 1, "{shrunk}");
    let again = report["failure"]["command"].as_str().unwrap().strip_prefix("gridsight ").unwrap();
    assert!(folder.exits(1, again).contains(report["failure"]["why"].as_str().unwrap()));
    assert_eq!(folder.grid("stress-failure-1.txt"), shrunk);
}

/// The baseline is edited by a thousand times, so that no real timing can change the outcome.
#[test]
fn bench_fails_on_a_slower_job_or_a_changed_answer() {
    let folder = Folder::with_samples();
    folder.write("tiny.txt", "....\n.#..\n....\n");
    let mut baseline = folder.json("bench tiny.txt");
    let scale = |job: &mut Value, by: f64| {
        job["ratios"] = job["ratios"].as_array().unwrap().iter().map(|ratio| ratio.as_f64().unwrap() * by).collect()
    };
    baseline["jobs"].as_array_mut().unwrap().iter_mut().for_each(|job| scale(job, 1e3));
    scale(&mut baseline["jobs"][0], 1e-6);
    baseline["jobs"][1]["answer"] = 7.into();
    folder.write("speed.json", baseline.to_string());

    let table = folder.exits(1, "bench tiny.txt --baseline speed.json --markdown");
    let verdicts: Vec<&str> = table.lines().skip(2).filter_map(|line| Some(line.split('|').nth(4)?.trim())).collect();
    assert_eq!(verdicts[..2], ["SLOWER", "ANSWER CHANGED"]);
    assert_eq!(verdicts[2..], ["ok"; 7]);
    assert!(folder.exits(2, "bench keep.txt --baseline speed.json").contains("another map"));
}
