"""Solve deals with DDS on one thread: dds.py FILE [--table], with one PBN deal a line.

Prints the seconds spent solving, without the import. Then a line for each deal: North-South's
tricks at no trumps with West on lead, or declarer's in NT, S, H, D and C for N, E, S and W.
"""
import sys
import time

from endplay import _dds
from endplay.dds import calc_dd_table
from endplay.dds.solve import SolveMode, solve_board
from endplay.types import Deal, Denom, Player

STRAINS = [Denom.nt, Denom.spades, Denom.hearts, Denom.diamonds, Denom.clubs]


def tricks(deal):
    (_, defenders), = list(solve_board(deal, SolveMode.OptimalOne))[:1]
    return [len(deal.west) - defenders]


def table(deal):
    solved = calc_dd_table(deal)
    return [solved[strain, declarer] for strain in STRAINS for declarer in Player]


_dds.SetMaxThreads(1)
with open(sys.argv[1]) as lines:
    deals = [Deal(line.strip(), first=Player.west, trump=Denom.nt) for line in lines]
solve = table if "--table" in sys.argv else tricks
started = time.perf_counter()
answers = [solve(deal) for deal in deals]
print(time.perf_counter() - started)
for answer in answers:
    print(*answer)
