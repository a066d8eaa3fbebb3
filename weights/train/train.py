"""Trains a timing model on ink JSON and writes its checkpoint. Run it again if it was stopped."""

import argparse
import os
from pathlib import Path

import torch

import checkpoint
import corpus
import ink
from default_recipe import BUCKETS, DefaultRecipe
from examples import SAMPLED_FORMS, SHAPE_FORMS
from features import ALIGNED_INPUTS, HERE, OUTPUTS, PAPER_INPUTS, library
from fine_tune_recipe import FineTuneRecipe
from fit import Recipe, Schedule, fit
from networks import Architecture, Network, build
from paper_recipe import WINDOW, PaperRecipe

Plan = tuple[Network, Recipe, Schedule]
ON_GPU = torch.cuda.is_available()


def paper(args: argparse.Namespace) -> Plan:
    """The paper's network, on one device's ink."""
    inks = [one for path in args.data for one in ink.read(path)]
    sizes = PAPER_INPUTS, OUTPUTS, args.width, args.depth
    architecture = Architecture("paper", *sizes, not args.no_attention, WINDOW, WINDOW // 2)
    if args.as_written:
        recipe = PaperRecipe(inks, args.batch, True, ON_GPU)
        epoch = -(-len(recipe.train) // args.batch)
        schedule = Schedule(args.steps or 100 * epoch, epoch, 1e-3, 1e-3, patience=20, plain=True)
        return build(architecture, dropout=0.5), recipe, schedule
    recipe = PaperRecipe(inks, args.batch, False, ON_GPU)
    if args.start:
        return checkpoint.load(args.start), recipe, Schedule(args.steps or 2000, 500, 8e-4, 0.05)
    return build(architecture), recipe, Schedule(args.steps or 4200, 250, 4e-3, 0.05)


def recordings(args: argparse.Namespace) -> list[corpus.RecordingSet]:
    sets = [corpus.load(path, True, args.workers + 1) for path in args.data]
    return sets + [corpus.load(path, False, args.workers + 1) for path in args.not_for_shape]


def default(args: argparse.Namespace) -> Plan:
    """The default model, for any device and any kind of points."""
    sizes = ALIGNED_INPUTS, OUTPUTS, args.width, args.depth
    network = build(Architecture("aligned", *sizes, True, BUCKETS[-1], 48), args.dropout)
    recipe = DefaultRecipe(recordings(args), SAMPLED_FORMS | SHAPE_FORMS, args.batch, ON_GPU)
    if args.start:
        return (
            checkpoint.load(args.start, args.dropout),
            recipe,
            Schedule(args.steps or 3000, 1000, 4e-4, 0.05),
        )
    return network, recipe, Schedule(args.steps or 30_000, 2000, 4e-3, 0.05)


def fine_tune(args: argparse.Namespace) -> Plan:
    """The default model, adapted to your own device and people."""
    recipe = FineTuneRecipe(recordings(args), args.batch, ON_GPU)
    schedule = Schedule(args.steps or 1600, 800, 1.5e-3, 0.05)
    return checkpoint.load(args.start, dropout=0.1), recipe, schedule


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(description=__doc__)
    commands = top.add_subparsers(required=True)
    for plan, batch, width in ((paper, 192, 64), (default, 512, 96), (fine_tune, 64, 0)):
        command = commands.add_parser(plan.__name__.replace("_", "-"), help=plan.__doc__)
        command.set_defaults(plan=plan)
        add = command.add_argument
        add("data", type=Path, nargs="+", help="timed ink JSON; each file is one device or study")
        add("-o", "--out", type=Path, required=True, help="the checkpoint to write")
        add("--steps", type=int)
        add("--batch", type=int, default=batch, help="inks a step; a multiple of 4")
        add("--seed", type=int, default=0)
        spare_cores = (os.cpu_count() or 1) - 1 if ON_GPU else 0
        add("--workers", type=int, default=spare_cores, help="processes that prepare batches")
        if plan is fine_tune:
            add("--start", type=Path, default=HERE.parent / "default.safetensors")
        else:
            add("--start", type=Path, help="a checkpoint to go on from, at a lower rate")
            add("--width", type=int, default=width)
            add("--depth", type=int, default=3)
        if plan is default:
            add("--dropout", type=float, default=0.12)
        if plan is paper:
            add("--no-attention", action="store_true")
            add("--as-written", action="store_true", help="the paper's recipe, unchanged")
        else:
            about = "more data, whose times do not follow the line well enough to teach shapes"
            add("--not-for-shape", type=Path, nargs="+", default=[], help=about)
    return top


def train(args: argparse.Namespace) -> None:
    if args.batch <= 0 or args.batch % len(BUCKETS):
        raise SystemExit(f"--batch must be a positive multiple of {len(BUCKETS)}")
    unfinished = args.out.with_suffix(".resume").exists()
    if args.out.exists() and not unfinished:
        raise SystemExit(f"{args.out} exists; delete it, or pick another -o")
    command = repr({**vars(args), "plan": args.plan.__name__, "workers": None})
    note = args.out.with_suffix(".command")
    if unfinished and note.read_text() != command:
        raise SystemExit(f"{args.out} is from an unfinished run with other arguments")
    library()  # compiled once, before any worker starts
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    network, recipe, schedule = args.plan(args)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    network.to("cuda" if ON_GPU else "cpu")
    note.write_text(command)
    fit(network, recipe, schedule, args.out, args.seed, args.workers)
    note.unlink()


if __name__ == "__main__":
    train(parser().parse_args())
