<PROVINCES>
<BORDER id="ice" description="Ice in the Fall."/>
<PROVINCE shortname="cra" fullname="Crag"><ADJACENCY type="mv" refs="por"/>
  <ADJACENCY type="xc" refs="bay"/></PROVINCE>
<PROVINCE shortname="por" fullname="Port"><ADJACENCY type="mv" refs="cra"/></PROVINCE>
<PROVINCE shortname="roc" fullname="Rock"><ADJACENCY type="mv" refs="roc"/>
  <ADJACENCY type="xc" refs="bay"/></PROVINCE>
<PROVINCE shortname="bay" fullname="Bay"><ADJACENCY type="xc" refs="cra roc"/></PROVINCE>
<PROVINCE shortname="pea" fullname="Peak"><ADJACENCY type="mv" refs="pea"/></PROVINCE>
</PROVINCES>
