"""Short model-written word lists, without accents.

The usual stop lists drop words that matter in reviews ("order", "help", "work", "bon"), so
English and French have their own. Other languages use stopwords-iso.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP = {
    "en": _words(
        """a about above actually after again against ago all almost already also although always
        am an and another any anymore anyone anything anyway are aren't around as at away be because
        been before being below between both but by came can can't cannot cant come could couldn't
        did didn't didnt do does doesn't doesnt doing don don't done dont down during each either
        else enough etc even ever every everything few first for from get gets getting give given
        gives go goes going gone got had hadn't has hasn't have haven't having he her here hers him
        his how however i i'd i'll i'm i've if im in instead into is isn't it it's its itself ive
        just keep keeps know last least less let ll lot lots made make makes making many may maybe
        me might more most much must my myself need needs neither never no nor not nothing now of
        off often on once one only onto or other others our out over own per please pls put quite
        rather re really said same say says see seem seems she should shouldn't since so some
        someone something sometimes still such take takes tell than that that's the their them then
        there there's these they they're thing things think this those though through to too took
        tried try trying two u under until up upon ur us use used using ve very via want wanted
        wants was wasn't way we well went were weren't what what's when whenever where whether which
        while who why will with within without won't wont would wouldn't yes yet you you're your
        able three four five"""
    ),
    "fr": _words(
        """a afin ai aie ailleurs ainsi ait alors apres as assez au aucun aucune aujourd aupres aura
        aurai aurais aurait aussi autant autre autres aux avaient avais avait avant avec avez avions
        avoir avons ayant beaucoup bonjour bref c ca car ce ceci cela celle celles celui cependant
        ces cest cet cette ceux chaque chez chose ci comme comment contre cordialement d dans de
        dedans deja depuis des deux devant dire dis dit dois doit donc dont du elle elles en encore
        enfin ensuite entre es est et etaient etais etait etant etc ete etes etre eu eux fais
        faire faisait fait faites faut fois font grace hui ici il ils j jai jamais je jusqu jusque
        juste l la laquelle le lequel les leur leurs lors lorsqu lorsque lui m ma maintenant mais
        malgre me meme memes mes met mettre mien moi moins mon n ne ni non nos notre nous on ont ou
        oui par parce parfois pas pendant peu peut peuvent peux plus plusieurs plutot pour pourquoi
        pourtant pouvoir pu puis puisque qu quand quasi que quel quelle quelque quelques qui quoi
        rien s sa sans sauf se semble sera serait ses si sinon soit sommes son sont sous souvent
        suis sur surtout svp t ta tant te tel telle tellement tes toi ton toujours tous tout toute
        toutes tres trop tu un une va vais vers veut veux via voila voir voire vos votre vous
        vraiment vu y trois quatre cinq"""
    ),
}

# Stop words that may still open a name: "Trop de pubs", "Not working".
OPENERS = _words(
    "no not never too can't cannot cant doesn't won't didn't pas trop aucun aucune jamais sans ne"
)
NEGATIONS = _words("no not never don't dont doesn't isn't pas jamais")

# Stop words that may stand inside a name. Any other ends the phrase.
LINKS = _words(
    """of to for the in on not and my with up many much de du des d la le l les a au aux en et sur
    par pas plus pour me se ne sans non trop"""
)

PRAISE = _words(
    """adore aime amazing awesome awsome beautiful best better bien bon bonne bravo brilliant
    conseille content contente cool correct enjoy enjoyed excelent excelente excellent excellente
    exellent extra fab fabulous fantastic fine formidable gd genial geniale glad good great gud
    happy impec impeccable incroyable like liked love loved lovely loving magnifique meilleur
    meilleure merci nice nickel nikel ok okay outstanding parfait parfaite perfect ras ravi
    ravie recommande recommend recommended redire satisfaisant satisfait satisfaite satisfied
    super superb superbe sympa thank thanks thx top wonderful wow"""
)
SCORN = _words(
    """awful bad bof catastrophe catastrophique deplorable decevant decevante decu decue
    disappointed disappointing fuir garbage hate horrible lamentable mal mauvais mauvaise mediocre
    meh naze nul nulle pathetic pire poor rubbish sucks terrible trash useless worse worst zero"""
)
# These carry a mood and may name a subject too, so they count for sentiment only.
PLEASANT = PRAISE | _words(
    """agreable agreables aimable aimables bonnes bons chaleureux competent competente copieuses
    copieux delicieuse delicieuses delicieux efficace excellentes excellents facile fiable fluide
    intuitif intuitive parfaitement parfaites parfaits plaisir pratique reactif regal remarquable
    savoureux souriant souriante sympas sympathique
    comfortable convenient courteous delicious easy efficient friendly helpful intuitive pleasant
    polite reliable smooth tasty useful"""
)
UNPLEASANT = SCORN | _words(
    """arnaque bloque bloquee bug bugs catastrophiques deception deconseille decues decus
    desagreable desastre desastreux dommage eviter fade honte honteux immangeable impossible
    inacceptable inadmissible incompetent incompetents injoignable insipide inutile inutilisable
    malheureusement mauvaises nuls penible refuse refusee scandaleux
    annoying broken buggy crash crashes crashing dirty disgusting fails failed frustrating
    overpriced ridiculous rude scam stuck unacceptable unfortunately unhelpful unreliable unusable
    waste"""
)
# Words that say nothing on their own: "great app" has no more content than "great".
FILLER = _words(
    """absolutely ap app appli application applications apps avis etoile etoiles experience
    extremely far general highly instant job moment overall pretty product produit review star
    stars totally dommage faudrait franchement mieux
    six sept huit dix quinze vingt trente seven eight nine ten twenty thirty
    seconde secondes minute minutes min mins heure heures jour jours semaine semaines mois an ans
    second seconds hour hours day days week weeks month months year years yrs"""
)
UNHAPPY_EMOJI = frozenset("👎😡😠🤬💩🤮🤢😤😞😔😢😭😒🙄😕🙁☹😩😫😖❌🖕💔")
